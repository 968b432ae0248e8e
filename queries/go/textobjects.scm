[
  (function_declaration body: (_) @function.inside)
  (method_declaration body: (_) @function.inside)
  (func_literal body: (_) @function.inside)
] @function.around

([
  (parameter_list (_) @parameter.inside)
  (argument_list (_) @parameter.inside)
  (type_parameter_list (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

((literal_value (_) @entry.inside)
  (#set! textobject.complete comma))

((block) @block.around
  (#set! textobject.complete brackets))

(type_declaration
  (type_spec type: [(struct_type (field_declaration_list) @class.inside) (interface_type) @class.inside])) @class.around

((comment) @comment.inside
  (#set! textobject.complete run))
