; inherits: ecma

[
  (interface_body) (enum_body) (object_type) (tuple_type) (type_parameters) (type_arguments) (parenthesized_type)
  (type_alias_declaration) (conditional_type) (type_annotation)
] @indent

[(type_parameters ">" @outdent) (type_arguments ">" @outdent)]

([(class_heritage) (extends_type_clause)] @indent (#set! "scope" "all"))
