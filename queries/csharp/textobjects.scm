[
  (method_declaration body: (_) @function.inside)
  (constructor_declaration body: (_) @function.inside)
  (destructor_declaration body: (_) @function.inside)
  (operator_declaration body: (_) @function.inside)
  (conversion_operator_declaration body: (_) @function.inside)
  (local_function_statement body: (_) @function.inside)
  (accessor_declaration body: (_) @function.inside)
  (lambda_expression body: (_) @function.inside)
] @function.around

[
  (class_declaration body: (_) @class.inside)
  (struct_declaration body: (_) @class.inside)
  (interface_declaration body: (_) @class.inside)
  (enum_declaration body: (_) @class.inside)
  (record_declaration body: (_) @class.inside)
] @class.around

([
  (parameter_list (parameter) @parameter.inside)
  (argument_list (_) @parameter.inside)
  (bracketed_argument_list (_) @parameter.inside)
  (type_parameter_list (_) @parameter.inside)
  (type_argument_list (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([
  (initializer_expression (_) @entry.inside)
  (enum_member_declaration_list (_) @entry.inside)
]
  (#set! textobject.complete comma))

([(block) (switch_body)] @block.around
  (#set! textobject.complete brackets))

((comment) @comment.inside
  (#set! textobject.complete run))
