([(element) (script_element) (style_element)] @block.around
  (#set! textobject.complete children))

(attribute) @parameter.around @parameter.inside

((comment) @comment.inside
  (#set! textobject.complete run))
