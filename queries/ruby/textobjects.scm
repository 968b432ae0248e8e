[
  (method body: (_) @function.inside)
  (singleton_method body: (_) @function.inside)
  (lambda body: (_) @function.inside)
] @function.around
[(method) (singleton_method)] @function.around

[
  (class body: (_) @class.inside)
  (module body: (_) @class.inside)
  (singleton_class body: (_) @class.inside)
] @class.around
[(class) (module)] @class.around

([
  (method_parameters (_) @parameter.inside)
  (block_parameters (_) @parameter.inside)
  (lambda_parameters (_) @parameter.inside)
  (argument_list (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([(array (_) @entry.inside) (hash (_) @entry.inside)]
  (#set! textobject.complete comma))

((block) @block.around
  (#set! textobject.complete brackets))

[(do_block) (if) (unless) (while) (until) (for) (case) (begin)] @block.around
[(do_block body: (_) @block.inside) (then) @block.inside (do) @block.inside]

((comment) @comment.inside
  (#set! textobject.complete run))
