(section) @class.around

(fenced_code_block (code_fence_content) @block.inside) @block.around
[(block_quote) (indented_code_block) (pipe_table)] @block.around

(list_item) @entry.around
