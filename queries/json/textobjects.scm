((array (_) @entry.inside)
  (#set! textobject.complete comma))

([(object) (array)] @block.around
  (#set! textobject.complete brackets))

(pair value: (_) @entry.inside) @entry.around

((comment) @comment.inside
  (#set! textobject.complete run))
