(namespace_definition name: (_) @name) @definition.namespace
[(class_declaration name: (_) @name) (trait_declaration name: (_) @name)] @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_case name: (_) @name) @definition.enumMember
(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.method

((method_declaration name: (_) @name) @definition.constructor
  (#eq? @name "__construct"))
(property_declaration (property_element name: (_) @name)) @definition.property
(const_declaration (const_element . (name) @name)) @definition.constant
