[
  (compound_statement) (declaration_list) (enum_declaration_list) (switch_block) (case_statement) (default_statement)
  (match_block) (colon_block) (use_list) (namespace_use_group)
  (array_creation_expression) (list_literal) (arguments) (formal_parameters) (parenthesized_expression)
  (member_call_expression) (nullsafe_member_call_expression) (conditional_expression)
  (assignment_expression) (augmented_assignment_expression) (return_statement) (echo_statement)
] @indent

["}" ")" "]"] @outdent
[(case_statement) (default_statement) (colon_block)] @extend

; A body without braces
([
  (if_statement body: (_) @indent)
  (else_if_clause body: (_) @indent)
  (while_statement body: (_) @indent)
  (foreach_statement body: (_) @indent)
]
  (#not-kind-eq? @indent "compound_statement" "colon_block")
  (#set! "scope" "all"))
((else_clause body: (_) @indent)
  (#not-kind-eq? @indent "compound_statement" "colon_block" "if_statement")
  (#set! "scope" "all"))

[(heredoc) (nowdoc)] @opaque
