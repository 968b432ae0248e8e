[
  (function_item body: (_) @function.inside)
  (closure_expression body: (_) @function.inside)
] @function.around
[(function_signature_item) (macro_definition)] @function.around

[
  (struct_item body: (_) @class.inside)
  (enum_item body: (_) @class.inside)
  (union_item body: (_) @class.inside)
  (trait_item body: (_) @class.inside)
  (impl_item body: (_) @class.inside)
] @class.around

([
  (parameters (_) @parameter.inside)
  (closure_parameters (_) @parameter.inside)
  (arguments (_) @parameter.inside)
  (type_parameters (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([
  (field_declaration_list (_) @entry.inside)
  (enum_variant_list (_) @entry.inside)
  (field_initializer_list (_) @entry.inside)
  (array_expression (_) @entry.inside)
  (tuple_expression (_) @entry.inside)
]
  (#set! textobject.complete comma))

([(block) (match_block)] @block.around
  (#set! textobject.complete brackets))

([(line_comment) (block_comment)] @comment.inside
  (#set! textobject.complete run))
