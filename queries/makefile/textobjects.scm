[
  (rule (recipe) @function.inside)
  (define_directive (raw_text) @function.inside)
] @function.around
(rule) @function.around

((arguments (_) @parameter.inside)
  (#set! textobject.complete comma))

(conditional) @block.around

((comment) @comment.inside
  (#set! textobject.complete run))
