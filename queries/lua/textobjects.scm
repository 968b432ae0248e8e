[
  (function_declaration body: (_) @function.inside)
  (function_definition body: (_) @function.inside)
] @function.around
[(function_declaration) (function_definition)] @function.around

([(parameters (_) @parameter.inside) (arguments (_) @parameter.inside)]
  (#set! textobject.complete comma))

((table_constructor (_) @entry.inside)
  (#set! textobject.complete comma))

(block) @block.inside
[(do_statement) (if_statement) (for_statement) (while_statement) (repeat_statement)] @block.around

((comment) @comment.inside
  (#set! textobject.complete run))
