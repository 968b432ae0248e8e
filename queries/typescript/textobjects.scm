; inherits: ecma

[(function_signature) (method_signature) (abstract_method_signature)] @function.around

[
  (abstract_class_declaration body: (_) @class.inside)
  (interface_declaration body: (_) @class.inside)
  (enum_declaration body: (_) @class.inside)
] @class.around

([
  (type_parameters (_) @parameter.inside)
  (type_arguments (_) @parameter.inside)
]
  (#set! textobject.complete comma))

((enum_body (_) @entry.inside)
  (#set! textobject.complete comma))
