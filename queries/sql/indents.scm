[
  (column_definitions) (subquery) (list) (parenthesized_expression) (invocation) (function_arguments) (cte) (case)
  (select) (where) (group_by) (order_by) (join) (values)
] @indent

[(select) (where) (group_by) (order_by)] @extend

")" @outdent
(case (keyword_end) @outdent)

[(literal) (marginalia) (function_body)] @opaque
