[
  (namespace_declaration name: (_) @name)
  (file_scoped_namespace_declaration name: (_) @name)
] @definition.namespace
[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(enum_member_declaration name: (_) @name) @definition.enumMember
[
  (method_declaration name: (_) @name)
  (destructor_declaration name: (_) @name)
] @definition.method
(constructor_declaration name: (_) @name) @definition.constructor
[
  (local_function_statement name: (_) @name)
  (delegate_declaration name: (_) @name)
] @definition.function
(property_declaration name: (_) @name) @definition.property
(event_declaration name: (_) @name) @definition.event

(operator_declaration operator: _ @name) @definition.operator
(indexer_declaration "this" @name) @definition.property
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @definition.field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @definition.event
