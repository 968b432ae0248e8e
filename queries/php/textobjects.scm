[
  (function_definition body: (_) @function.inside)
  (method_declaration body: (_) @function.inside)
  (anonymous_function body: (_) @function.inside)
  (arrow_function body: (_) @function.inside)
] @function.around

[
  (class_declaration body: (_) @class.inside)
  (interface_declaration body: (_) @class.inside)
  (trait_declaration body: (_) @class.inside)
  (enum_declaration body: (_) @class.inside)
] @class.around

([
  (formal_parameters (_) @parameter.inside)
  (arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

((array_creation_expression (_) @entry.inside)
  (#set! textobject.complete comma))

((compound_statement) @block.around
  (#set! textobject.complete brackets))

((comment) @comment.inside
  (#set! textobject.complete run))
