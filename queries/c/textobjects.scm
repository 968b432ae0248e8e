(function_definition body: (_) @function.inside) @function.around

[
  (struct_specifier body: (_) @class.inside)
  (union_specifier body: (_) @class.inside)
  (enum_specifier body: (_) @class.inside)
] @class.around

([
  (parameter_list (_) @parameter.inside)
  (argument_list (_) @parameter.inside)
  (preproc_params (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([(initializer_list (_) @entry.inside) (enumerator_list (_) @entry.inside)]
  (#set! textobject.complete comma))

((compound_statement) @block.around
  (#set! textobject.complete brackets))

((comment) @comment.inside
  (#set! textobject.complete run))
