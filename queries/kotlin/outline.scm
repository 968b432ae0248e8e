(class_declaration name: (_) @name) @definition.class
(object_declaration name: (_) @name) @definition.object
(function_declaration name: (_) @name) @definition.function

(class_declaration "interface" name: (_) @name) @definition.interface
(class_declaration name: (_) @name (enum_class_body)) @definition.enum
(enum_entry (identifier) @name) @definition.enumMember
(companion_object "companion" @name) @definition.object
(secondary_constructor "constructor" @name) @definition.constructor
(type_alias type: (_) @name) @definition.class

((property_declaration (variable_declaration . (identifier) @name)) @definition.property
  (#has-parent? @definition.property source_file class_body enum_class_body))
