((flow_sequence (_) @entry.inside)
  (#set! textobject.complete comma))

([(flow_mapping) (flow_sequence)] @block.around
  (#set! textobject.complete brackets))

[(block_mapping_pair value: (_) @entry.inside) (flow_pair value: (_) @entry.inside)] @entry.around
(block_sequence_item (_) @entry.inside) @entry.around

(block_mapping_pair value: (block_node) @block.inside) @block.around

((comment) @comment.inside
  (#set! textobject.complete run))
