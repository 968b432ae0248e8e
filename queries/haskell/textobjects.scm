[
  (class (class_declarations) @class.inside)
  (instance (instance_declarations) @class.inside)
] @class.around
[(data_type) (newtype)] @class.around

((patterns (_) @parameter.inside)
  (#set! textobject.complete comma))

([(list (_) @entry.inside) (tuple (_) @entry.inside)]
  (#set! textobject.complete comma))

; Without a match, a `function` node is a function's type, and a `bind` node is a statement.
[
  (function (match) @function.inside)
  (bind (match) @function.inside)
  (lambda expression: (_) @function.inside)
] @function.around

[(do) (alternatives) (local_binds)] @block.around @block.inside

([(comment) (haddock)] @comment.inside
  (#set! textobject.complete run))
