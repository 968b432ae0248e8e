[
  (function_declaration body: (_) @function.inside)
  (test_declaration (block) @function.inside)
] @function.around

([(parameters (_) @parameter.inside) (arguments (_) @parameter.inside)]
  (#set! textobject.complete comma))

((initializer_list (_) @entry.inside)
  (#set! textobject.complete comma))

((block) @block.around
  (#set! textobject.complete brackets))

(call_expression "(" (_) @parameter.inside
  (#set! textobject.complete comma))

(variable_declaration
  [(struct_declaration) (enum_declaration) (union_declaration) (opaque_declaration)] @class.inside) @class.around

((comment) @comment.inside
  (#set! textobject.complete run))
