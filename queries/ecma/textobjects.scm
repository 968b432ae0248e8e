[
  (function_declaration body: (_) @function.inside)
  (function_expression body: (_) @function.inside)
  (generator_function_declaration body: (_) @function.inside)
  (generator_function body: (_) @function.inside)
  (arrow_function body: (_) @function.inside)
  (method_definition body: (_) @function.inside)
] @function.around

[
  (class_declaration body: (_) @class.inside)
  (class body: (_) @class.inside)
] @class.around

([
  (formal_parameters (_) @parameter.inside)
  (arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([(object (_) @entry.inside) (array (_) @entry.inside)]
  (#set! textobject.complete comma))

([(statement_block) (switch_body)] @block.around
  (#set! textobject.complete brackets))

((comment) @comment.inside
  (#set! textobject.complete run))
