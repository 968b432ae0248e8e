((json_string_array (_) @parameter.inside)
  (#set! textobject.complete comma))

[(env_pair) (label_pair)] @entry.around
(heredoc_block) @block.around

((comment) @comment.inside
  (#set! textobject.complete run))
