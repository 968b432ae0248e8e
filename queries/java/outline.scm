[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
[
  (interface_declaration name: (_) @name)
  (annotation_type_declaration name: (_) @name)
] @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.enumMember
[
  (method_declaration name: (_) @name)
  (annotation_type_element_declaration name: (_) @name)
] @definition.method
[
  (constructor_declaration name: (_) @name)
  (compact_constructor_declaration name: (_) @name)
] @definition.constructor
(module_declaration name: (_) @name) @definition.module

(field_declaration declarator: (_ name: (_) @name)) @definition.field
(constant_declaration declarator: (_ name: (_) @name)) @definition.constant
