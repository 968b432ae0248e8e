[(array) (inline_table)] @indent

[(array "]" @outdent) (inline_table "}" @outdent)]
