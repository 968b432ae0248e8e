(rule_set (block) @class.inside) @class.around

((arguments (_) @parameter.inside)
  (#set! textobject.complete comma))

([(block) (keyframe_block_list)] @block.around
  (#set! textobject.complete brackets))

(declaration) @entry.around

((comment) @comment.inside
  (#set! textobject.complete run))
