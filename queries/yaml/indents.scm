(stream) @layout
(ERROR) @layout

; The entries of a mapping or a sequence stand in the column of the first.
([(block_mapping) (block_sequence)] @align @anchor @extend (#set! "scope" "tail"))

; An entry stays open for a new line if its value is a block, or is still missing.
[(block_mapping_pair !value) (block_mapping_pair value: (block_node))] @indent.always @extend
((block_mapping_pair value: (flow_node) @indent.always) @_pair
  (#not-same-line? @_pair @indent.always)
  (#set! "scope" "all"))
(block_sequence_item (block_node)) @indent.always

[(flow_mapping) (flow_sequence)] @indent.always
["}" "]"] @outdent

[(block_scalar) (plain_scalar) (single_quote_scalar) (double_quote_scalar)] @opaque
((block_scalar) @extend (#match? @extend "\\n\\s*\\S"))
(ERROR ":" @open.last)
