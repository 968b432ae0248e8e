; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

(identifier) @variable
(field_identifier) @variable.member
(type_identifier) @type
(package_identifier) @module
(label_name) @label

([(identifier) @constant (selector_expression field: (field_identifier) @constant)]
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; The grammar cannot tell a struct's fields from a map's keys, and fields are far more common.
(keyed_element key: (literal_element (identifier) @variable.member))

; Calls

(call_expression function: (identifier) @function.call)
(call_expression function: (selector_expression field: (field_identifier) @function.method.call))

; The grammar takes `a[i][j]` and `a[b[i]]` for generic types. They are indexing, unless a name is known as a type.

([(type_identifier) (package_identifier)] @variable
  (#has-parent? @variable type_instantiation_expression generic_type type_elem pointer_type qualified_type)
  (#has-ancestor? @variable type_instantiation_expression))

((qualified_type name: (type_identifier) @variable.member)
  (#has-ancestor? @variable.member type_instantiation_expression))

((type_identifier) @constant
  (#has-ancestor? @constant type_instantiation_expression)
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; The grammar takes `F[T](x)` for a conversion. Like `T(x)`, it is coloured as a call.
(type_conversion_expression
  type: (generic_type
    type: [
      (type_identifier) @function.call
      (qualified_type package: (package_identifier) @variable name: (type_identifier) @function.method.call)
    ]))

; In `handlers[name](x)`, a name in lower case is an index, unless it is a builtin type.
([
  (type_conversion_expression
    type: (generic_type
      type: [(type_identifier) @variable (qualified_type name: (type_identifier) @variable.member)]
      type_arguments: (type_arguments . (type_elem (type_identifier) @variable @_index) .)))
  (call_expression
    function: [(identifier) @variable (selector_expression field: (field_identifier) @variable.member)]
    type_arguments: (type_arguments . (type_elem (type_identifier) @variable @_index) .))
]
  (#match? @_index "^(?!(?:any|bool|byte|error|rune|string|uintptr|(?:u?int|float|complex)\\d*)$)[a-z]"))

; Newer grammars take `F[T]()` for the call of an element.
((call_expression
  function: (index_expression
    operand: [(identifier) @function.call (selector_expression field: (field_identifier) @function.method.call)]
    index: (identifier) @type))
  (#match? @type "^(?:[A-Z]|(?:any|bool|byte|error|rune|string|uintptr|(?:u?int|float|complex)\\d*)$)"))

; Builtins, unless a local has taken the name

((call_expression function: (identifier) @function.builtin)
  (#any-of? @function.builtin
    "append" "cap" "clear" "close" "complex" "copy" "delete" "imag" "len" "make" "max" "min" "new" "panic" "print"
    "println" "real" "recover")
  (#is-not? local))

([(type_identifier) (identifier)] @type.builtin
  (#any-of? @type.builtin
    "any" "bool" "byte" "comparable" "complex64" "complex128" "error" "float32" "float64" "int" "int8" "int16"
    "int32" "int64" "rune" "string" "uint" "uint8" "uint16" "uint32" "uint64" "uintptr")
  (#is-not? local))

; Definitions

(function_declaration name: (identifier) @function)
(method_declaration name: (field_identifier) @function.method)
(method_elem name: (field_identifier) @function.method)
(type_spec name: (type_identifier) @type.definition)
(type_alias name: (type_identifier) @type.definition)
(type_parameter_declaration (identifier) @type)
(const_spec (identifier) @constant)
(parameter_declaration (identifier) @variable.parameter)
(variadic_parameter_declaration (identifier) @variable.parameter)

; The grammar has no methods with type parameters, and takes their heads for conversions to a function type.
(type_conversion_expression type: (function_type result: (generic_type type: (type_identifier) @function.method)))

(blank_identifier) @character.special

([(identifier) (field_identifier)] @character.special
  (#eq? @character.special "_"))

; Literals

[(nil) (iota)] @constant.builtin
[(true) (false)] @boolean
(int_literal) @number
[(float_literal) (imaginary_literal)] @number.float
(rune_literal) @character
[(interpreted_string_literal) (raw_string_literal)] @string
(escape_sequence) @string.escape

; `case nil:` in a type switch
((type_case (type_identifier) @constant.builtin)
  (#eq? @constant.builtin "nil"))

; Documentation and directives differ from other comments by their column and text, which the lexer knows.
(comment) @comment
(source_file (comment) @lexer)

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "&" "|" "^" "&^" "<<" ">>" "!" "&&" "||" "++" "--" "<-" "~" "..."
  "=" ":=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "&^=" "<<=" ">>="
  "==" "!=" "<" "<=" ">" ">="
] @operator

["." "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket

; Keywords

["const" "var" "defer" "goto"] @keyword
["if" "else" "switch" "select" "case" "default" "fallthrough"] @keyword.conditional
"go" @keyword.coroutine
"func" @keyword.function
["import" "package"] @keyword.import
["for" "range" "break" "continue"] @keyword.repeat
"return" @keyword.return
["type" "struct" "interface" "map" "chan"] @keyword.type
