; inherits: c

; The content of a namespace is not indented.
[(template_parameter_list) (template_argument_list) (condition_clause) (alias_declaration)] @indent
((field_initializer_list) @indent (#set! "scope" "all"))
((base_class_clause) @indent (#set! "scope" "all"))
(expression_statement [(binary_expression) (call_expression) (conditional_expression)] @indent)
(access_specifier) @outdent

((for_range_loop body: (_) @indent)
  (#not-kind-eq? @indent "compound_statement")
  (#set! "scope" "all"))

([
  (condition_clause . (_) @anchor)
  (template_parameter_list . (_) @anchor)
  (template_argument_list . (_) @anchor)
] @align
  (#not-match? @align "\\A.*[\\[({<]\\r?\\n")
  (#set! "scope" "tail"))
((field_initializer_list . (_) @anchor) @align (#same-line? @align @anchor) (#not-match? @align "\\n\\s*,")
  (#set! "scope" "tail"))
