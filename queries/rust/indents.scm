[
  (block) (match_block) (declaration_list) (field_declaration_list) (ordered_field_declaration_list)
  (field_initializer_list) (enum_variant_list) (use_list)
  (arguments) (parameters) (type_parameters) (type_arguments) (where_clause) (trait_bounds)
  (array_expression) (tuple_expression) (parenthesized_expression) (tuple_type)
  (struct_pattern) (tuple_pattern) (tuple_struct_pattern) (slice_pattern)
  (macro_definition) (token_tree) (token_tree_pattern) (token_repetition) (token_repetition_pattern)
  (call_expression) (field_expression) (await_expression) (binary_expression)
  (let_declaration) (const_item) (static_item) (type_item) (assignment_expression) (compound_assignment_expr)
] @indent

["}" "]" ")"] @outdent
[(type_parameters ">" @outdent) (type_arguments ">" @outdent)]

(impl_item "for" @indent (#set! "scope" "all"))
(match_pattern "if" @indent (#set! "scope" "all"))

; A macro's arguments are mere tokens, in which a dot that starts a line continues a chain.
(token_tree "." @indent (#set! "scope" "all"))
