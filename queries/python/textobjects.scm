[
  (function_definition body: (_) @function.inside)
  (lambda body: (_) @function.inside)
] @function.around

(class_definition body: (_) @class.inside) @class.around

([
  (parameters (_) @parameter.inside)
  (lambda_parameters (_) @parameter.inside)
  (argument_list (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([
  (dictionary (_) @entry.inside)
  (list (_) @entry.inside)
  (set (_) @entry.inside)
  (tuple (_) @entry.inside)
]
  (#set! textobject.complete comma))

(block) @block.inside
[
  (if_statement)
  (for_statement)
  (while_statement)
  (try_statement)
  (with_statement)
  (match_statement)
  (function_definition)
  (class_definition)
] @block.around

((comment) @comment.inside
  (#set! textobject.complete run))
