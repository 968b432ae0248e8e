[
  (function_declaration (function_body) @function.inside)
  (anonymous_function (function_body) @function.inside)
  (secondary_constructor (block) @function.inside)
  (getter (function_body) @function.inside)
  (setter (function_body) @function.inside)
] @function.around
(lambda_literal) @function.around

[
  (class_declaration (class_body) @class.inside)
  (class_declaration (enum_class_body) @class.inside)
  (object_declaration (class_body) @class.inside)
  (companion_object (class_body) @class.inside)
] @class.around
(class_declaration) @class.around

([
  (function_value_parameters (parameter) @parameter.inside)
  (class_parameters (_) @parameter.inside)
  (lambda_parameters (_) @parameter.inside)
  (value_arguments (_) @parameter.inside)
  (type_parameters (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

([(block) (lambda_literal)] @block.around
  (#set! textobject.complete brackets))

([(line_comment) (block_comment)] @comment.inside
  (#set! textobject.complete run))
