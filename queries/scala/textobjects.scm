(function_definition body: (_) @function.inside) @function.around
[(function_declaration) (lambda_expression)] @function.around

[
  (class_definition body: (_) @class.inside)
  (object_definition body: (_) @class.inside)
  (trait_definition body: (_) @class.inside)
  (enum_definition body: (_) @class.inside)
] @class.around
[(class_definition) (object_definition) (trait_definition)] @class.around

([
  (parameters (_) @parameter.inside)
  (class_parameters (_) @parameter.inside)
  (arguments (_) @parameter.inside)
  (bindings (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([(block) (case_block)] @block.around
  (#set! textobject.complete brackets))

(indented_block) @block.around @block.inside

([(comment) (block_comment)] @comment.inside
  (#set! textobject.complete run))
