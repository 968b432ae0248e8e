[
  (class_body) (enum_class_body) (protocol_body) (computed_property) (willset_didset_block) (lambda_literal)
  (value_arguments) (array_literal) (dictionary_literal) (tuple_expression) (tuple_type) (enum_type_parameters)
  (type_parameters) (type_arguments)
  (call_expression) (navigation_expression) (ternary_expression) (assignment) (control_transfer_statement)
  (additive_expression) (conjunction_expression) (disjunction_expression) (nil_coalescing_expression)
  (function_body) (if_statement) (guard_statement) (for_statement) (while_statement) (repeat_while_statement)
  (do_statement) (computed_getter) (computed_setter) (computed_modify) (willset_clause) (didset_clause)
] @indent

; A switch indents nothing, since its labels stand in its own column.
(switch_entry) @indent @extend

; Parameters have no node around them.
([(parameter) (type_constraints)] @indent (#set! "scope" "all"))
((property_declaration "=" @_sign value: (_) @indent) (#not-same-line? @_sign @indent) (#set! "scope" "all"))

("}" @outdent (#not-has-parent? @outdent "switch_statement"))
(")" @outdent (#not-has-parent? @outdent "function_declaration" "init_declaration" "protocol_function_declaration" "subscript_declaration" "attribute"))
"]" @outdent
[(if_statement "{" @outdent) (guard_statement "{" @outdent) (for_statement "{" @outdent) (while_statement "{" @outdent)]
(guard_statement (else) @outdent)
