((variable_declaration ["const" "var"] . (identifier) @name) @definition.variable
  (#not-has-ancestor? @definition.variable block))
(variable_declaration
  ["const" "var"] . (identifier) @name
  [(struct_declaration) (union_declaration) (opaque_declaration)]) @definition.struct
(variable_declaration
  ["const" "var"] . (identifier) @name
  [(enum_declaration) (error_set_declaration)]) @definition.enum
(test_declaration [(string) (identifier)] @name) @definition.function

(function_declaration name: (_) @name) @definition.function
(container_field name: (_) @name) @definition.field
