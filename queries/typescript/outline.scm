; inherits: ecma

[
  (abstract_class_declaration name: (_) @name)
  (type_alias_declaration name: (_) @name)
] @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_assignment name: (_) @name) @definition.enumMember
[(internal_module name: (_) @name) (module name: (_) @name)] @definition.namespace
(function_signature name: (_) @name) @definition.function
(public_field_definition name: (_) @name) @definition.property

(enum_body name: (_) @name @definition.enumMember)
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @definition.method

; The members of a parameter's type are no part of the outline.
([(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @definition.method
  (#not-has-ancestor? @definition.method type_annotation type_arguments))
((property_signature name: (_) @name) @definition.property
  (#has-ancestor? @definition.property interface_declaration type_alias_declaration)
  (#not-has-ancestor? @definition.property formal_parameters))
