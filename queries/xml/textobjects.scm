(element) @block.around
(content) @block.inside

(Attribute) @parameter.around @parameter.inside

((Comment) @comment.inside
  (#set! textobject.complete run))
