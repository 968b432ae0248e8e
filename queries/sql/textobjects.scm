(create_function (function_body) @function.inside) @function.around

(create_table (column_definitions) @class.inside) @class.around

([
  (function_arguments (_) @parameter.inside)
  (invocation (term) @parameter.inside)
]
  (#set! textobject.complete comma))

([(column_definitions (_) @entry.inside) (list (_) @entry.inside)]
  (#set! textobject.complete comma))

((subquery) @block.around
  (#set! textobject.complete brackets))

[(statement) (block)] @block.around

([(comment) (marginalia)] @comment.inside
  (#set! textobject.complete run))
