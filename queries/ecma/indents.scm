[
  (statement_block) (class_body) (switch_body) (switch_case) (switch_default)
  (object) (object_pattern) (array) (array_pattern) (named_imports) (export_clause)
  (arguments) (formal_parameters) (parenthesized_expression) (template_substitution)
  (call_expression) (member_expression) (subscript_expression) (ternary_expression)
  (variable_declaration) (lexical_declaration) (assignment_expression) (augmented_assignment_expression)
  (return_statement) (pair)
] @indent

["}" "]" ")"] @outdent

[(switch_case) (switch_default)] @extend

((arrow_function body: (_) @_body) @indent (#not-kind-eq? @_body "statement_block"))
(arguments (binary_expression) @indent)

; A body without braces
([
  (if_statement consequence: (_) @indent)
  (while_statement body: (_) @indent)
  (for_statement body: (_) @indent)
  (for_in_statement body: (_) @indent)
]
  (#not-kind-eq? @indent "statement_block")
  (#set! "scope" "all"))
((else_clause (_) @indent) (#not-kind-eq? @indent "statement_block" "if_statement" "comment") (#set! "scope" "all"))
