[
  (method_declaration body: (_) @function.inside)
  (constructor_declaration body: (_) @function.inside)
  (compact_constructor_declaration body: (_) @function.inside)
  (lambda_expression body: (_) @function.inside)
] @function.around

[
  (class_declaration body: (_) @class.inside)
  (interface_declaration body: (_) @class.inside)
  (enum_declaration body: (_) @class.inside)
  (record_declaration body: (_) @class.inside)
  (annotation_type_declaration body: (_) @class.inside)
] @class.around

([
  (formal_parameters (_) @parameter.inside)
  (inferred_parameters (_) @parameter.inside)
  (argument_list (_) @parameter.inside)
  (type_parameters (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

((array_initializer (_) @entry.inside)
  (#set! textobject.complete comma))

([(block) (constructor_body) (switch_block)] @block.around
  (#set! textobject.complete brackets))

([(line_comment) (block_comment)] @comment.inside
  (#set! textobject.complete run))
