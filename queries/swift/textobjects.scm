[
  (function_declaration body: (_) @function.inside)
  (init_declaration body: (_) @function.inside)
  (deinit_declaration body: (_) @function.inside)
  (subscript_declaration (computed_property) @function.inside)
  (lambda_literal (statements) @function.inside)
] @function.around
(protocol_function_declaration) @function.around

[
  (class_declaration body: (_) @class.inside)
  (protocol_declaration body: (_) @class.inside)
] @class.around

([
  (function_declaration (parameter) @parameter.inside)
  (init_declaration (parameter) @parameter.inside)
  (subscript_declaration (parameter) @parameter.inside)
  (protocol_function_declaration (parameter) @parameter.inside)
  (lambda_function_type_parameters (_) @parameter.inside)
  (value_arguments (_) @parameter.inside)
  (type_parameters (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

((array_literal (_) @entry.inside)
  (#set! textobject.complete comma))

([(function_body) (lambda_literal) (computed_property)] @block.around
  (#set! textobject.complete brackets))

(statements) @block.inside
[
  (if_statement)
  (guard_statement)
  (for_statement)
  (while_statement)
  (repeat_while_statement)
  (switch_statement)
  (do_statement)
] @block.around

([(comment) (multiline_comment)] @comment.inside
  (#set! textobject.complete run))
