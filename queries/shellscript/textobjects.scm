(function_definition body: (_) @function.inside) @function.around

([(compound_statement) (subshell)] @block.around
  (#set! textobject.complete brackets))

(command argument: (_) @parameter.inside)
(command argument: (_) @parameter.around)
(array (_) @entry.inside)
(array (_) @entry.around)

[(if_statement) (case_statement) (for_statement) (c_style_for_statement) (while_statement)] @block.around
((do_group) @block.around
  (#set! textobject.complete children))

((comment) @comment.inside
  (#set! textobject.complete run))
