((array (_) @entry.inside)
  (#set! textobject.complete comma))

([(array) (inline_table)] @block.around
  (#set! textobject.complete brackets))

(pair "=" . (_) @entry.inside) @entry.around

[(table) (table_array_element)] @class.around

((comment) @comment.inside
  (#set! textobject.complete run))
