; Rust has coloured these tokens already, and knows the parameters of the function around the macro. This adds only
; what takes a parse to tell. The arguments need not be Rust at all, so nothing inside a syntax error counts.

([
  (field_declaration name: (field_identifier) @variable.member)
  (field_initializer field: (field_identifier) @variable.member)
  (field_pattern name: (field_identifier) @variable.member)
]
  (#not-has-ancestor? @variable.member ERROR))

([
  (parameter pattern: (identifier) @variable.parameter)
  (closure_parameters (identifier) @variable.parameter)
  (closure_parameters (reference_pattern (identifier) @variable.parameter))
  (closure_parameters (tuple_pattern (identifier) @variable.parameter))
]
  (#not-has-ancestor? @variable.parameter ERROR)
  (#not-match? @variable.parameter "^[A-Z]"))

; These hide a parameter of the same name.
([
  (let_declaration pattern: (identifier) @variable)
  (for_expression pattern: (identifier) @variable)
]
  (#not-has-ancestor? @variable ERROR))

([
  (enum_variant name: (identifier) @constant)
  (const_item name: (identifier) @constant)
  (static_item name: (identifier) @constant)
]
  (#not-has-ancestor? @constant ERROR)
  (#match? @constant "^[A-Z]"))

; The lexer takes `IO` for a constant.
((type_identifier) @type
  (#not-has-ancestor? @type ERROR)
  (#match? @type "^(?!Self$)[A-Z]"))

((function_item name: (identifier) @function.method parameters: (parameters (self_parameter)))
  (#not-has-ancestor? @function.method ERROR))
