[
  (block) (class_body) (enum_class_body) (lambda_literal) (when_expression) (when_entry)
  (value_arguments) (function_value_parameters) (class_parameters) (parenthesized_expression) (collection_literal)
  (call_expression) (navigation_expression) (binary_expression) (assignment) (return_expression)
] @indent

["}" ")" "]"] @outdent

(function_body "=") @indent
((property_declaration ["val" "var"] @_keyword) @indent (#same-line? @indent @_keyword))

; A body without braces
((if_expression ")" . (_) @indent) (#not-kind-eq? @indent "block") (#set! "scope" "all"))
((if_expression "else" . (_) @indent) (#not-kind-eq? @indent "block" "if_expression") (#set! "scope" "all"))
((if_expression condition: (_) @indent) (#set! "scope" "all"))
