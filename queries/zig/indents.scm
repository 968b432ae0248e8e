[
  (block) (struct_declaration) (enum_declaration) (union_declaration) (opaque_declaration) (error_set_declaration)
  (switch_expression) (initializer_list) (arguments) (parameters) (parenthesized_expression) (asm_expression)
  (variable_declaration) (assignment_expression) (return_expression)
  (binary_expression) (catch_expression) (call_expression) (field_expression)
] @indent

["}" ")" "]"] @outdent
(variable_declaration ";" @outdent)

; A body without braces
([(if_statement body: (_) @indent) (while_statement body: (_) @indent) (for_statement body: (_) @indent)]
  (#not-kind-eq? @indent "block_expression" "block")
  (#set! "scope" "all"))
