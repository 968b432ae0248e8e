[
  (template_body) (with_template_body) (enum_body) (block) (case_block) (case_clause)
  (arguments) (parameters) (class_parameters) (type_parameters) (namespace_selectors)
  (parenthesized_expression) (tuple_expression) (colon_argument)
  (call_expression) (field_expression) (infix_expression) (assignment_expression)
] @indent

([(indented_block) (indented_cases) (enumerators) (extends_clause)] @indent (#set! "scope" "all"))
[(case_clause) (indented_block) (indented_cases) (template_body ":")] @extend

([(function_definition "=" @_sign body: (_) @indent) (val_definition "=" @_sign value: (_) @indent)]
  (#not-same-line? @_sign @indent)
  (#set! "scope" "all"))

("}" @outdent (#not-has-parent? @outdent "for_expression"))
[")" "]"] @outdent

["=" "=>"] @open.last
