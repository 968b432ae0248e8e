(function_declaration name: (_) @name) @definition.function
[(method_declaration name: (_) @name) (method_elem name: (_) @name)] @definition.method
[(type_spec name: (_) @name) (type_alias name: (_) @name)] @definition.class
(field_declaration name: (_) @name) @definition.field

(type_spec name: (_) @name type: (struct_type)) @definition.struct
(type_spec name: (_) @name type: (interface_type)) @definition.interface

((const_spec name: (identifier) @name) @definition.constant
  (#not-has-ancestor? @definition.constant block))
((var_spec name: (identifier) @name) @definition.variable
  (#not-has-ancestor? @definition.variable block))
