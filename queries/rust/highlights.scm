; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

[(identifier) (shorthand_field_identifier)] @variable
(field_identifier) @variable.member
(type_identifier) @type

; Paths

(scoped_identifier path: [(identifier) @module (scoped_identifier name: (identifier) @module)])
(scoped_type_identifier path: [(identifier) @module (scoped_identifier name: (identifier) @module)])
(scoped_use_list path: [(identifier) @module (scoped_identifier name: (identifier) @module)])
(use_wildcard [(identifier) @module (scoped_identifier name: (identifier) @module)])
(mod_item name: (identifier) @module)
(extern_crate_declaration (identifier) @module)

; Calls

(call_expression function: [(identifier) @function.call (scoped_identifier name: (identifier) @function.call)])
(generic_function function: [(identifier) @function.call (scoped_identifier name: (identifier) @function.call)])
(call_expression function: (field_expression field: (field_identifier) @function.method.call))
(generic_function function: (field_expression field: (field_identifier) @function.method.call))

; The compiler warns of names that break the conventions, so capitals are good evidence.

((identifier) @type
  (#match? @type "^_*[A-Z]"))

((identifier) @constant
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; `Ordering::Less`
((scoped_identifier
  path: [(identifier) @_type (scoped_identifier name: (identifier) @_type)]
  name: (identifier) @constant)
  (#match? @_type "^[A-Z]")
  (#match? @constant "^[A-Z]"))

([
  (call_expression function: [(identifier) @constructor (scoped_identifier name: (identifier) @constructor)])
  (tuple_struct_pattern type: [(identifier) @constructor (scoped_identifier name: (identifier) @constructor)])
]
  (#match? @constructor "^_*[A-Z]"))

; Definitions

(function_item name: (identifier) @function)
(function_signature_item name: (identifier) @function)
(function_item name: (identifier) @function.method parameters: (parameters (self_parameter)))
(function_signature_item name: (identifier) @function.method parameters: (parameters (self_parameter)))
(type_item name: (type_identifier) @type.definition)
(associated_type name: (type_identifier) @type.definition)
(const_item name: (identifier) @constant)
(static_item name: (identifier) @constant)
(const_parameter name: (identifier) @constant)
(enum_variant name: (identifier) @constant)

; Parameters, plain and destructured

(parameter pattern: (identifier) @variable.parameter)
(closure_parameters (identifier) @variable.parameter)

([
  (mut_pattern (identifier) @variable.parameter)
  (ref_pattern (identifier) @variable.parameter)
  (reference_pattern (identifier) @variable.parameter)
  (tuple_pattern (identifier) @variable.parameter)
  (slice_pattern (identifier) @variable.parameter)
  (tuple_struct_pattern "(" (identifier) @variable.parameter)
  (field_pattern [(identifier) (shorthand_field_identifier)] @variable.parameter)
]
  (#has-ancestor? @variable.parameter parameter closure_parameters))

; Builtins

(primitive_type) @type.builtin
(self) @variable.builtin
[(crate) (super)] @module.builtin
(scoped_identifier (self) @module.builtin)
(scoped_type_identifier (self) @module.builtin)
(scoped_use_list (self) @module.builtin)
(use_list [(self) @module.builtin (use_as_clause (self) @module.builtin)])

([(identifier) (type_identifier)] @type.builtin
  (#eq? @type.builtin "Self"))

((identifier) @constant.builtin
  (#any-of? @constant.builtin "Some" "None" "Ok" "Err"))

; In `u8::MAX`, the grammar sees an ordinary name.
((scoped_identifier path: [(identifier) @type.builtin (scoped_identifier name: (identifier) @type.builtin)])
  (#any-of? @type.builtin
    "bool" "char" "str" "f32" "f64" "i8" "i16" "i32" "i64" "i128" "isize" "u8" "u16" "u32" "u64" "u128" "usize"))

; Literals

(boolean_literal) @boolean
(integer_literal) @number
(field_expression field: (integer_literal) @variable.member)
(float_literal) @number.float
(char_literal) @character
[(string_literal) (raw_string_literal)] @string
(escape_sequence) @string.escape

[(line_comment) (block_comment)] @comment
(line_comment doc: (doc_comment)) @comment.documentation
(block_comment doc: (doc_comment)) @comment.documentation
(shebang) @keyword.directive

; Operators and punctuation

[
  "+" "-" "*" "%" "&" "|" "^" "<<" ">>" "&&" "||" "?" "@" ".." "..=" "..." "->" "=>"
  "=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" "==" "!=" "<=" ">="
] @operator

["." "," ":" "::" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}" "<" ">"] @punctuation.bracket

; `/` and `!` also mark documentation comments.
(binary_expression ["/" "<" ">"] @operator)
(unary_expression "!" @operator)
(impl_item "!" @operator)
(never_type) @type.builtin

"_" @character.special
(use_wildcard "*" @character.special)

((type_identifier) @character.special
  (#eq? @character.special "_"))

; Lifetimes, labels and attributes

(lifetime ["'" (identifier)] @attribute)
(label ["'" (identifier)] @label)

((lifetime) @attribute.builtin
  (#eq? @attribute.builtin "'static")
  (#set! priority 101))

(attribute_item ["#" "[" "]"] @attribute)
(inner_attribute_item ["#" "!" "[" "]"] @attribute)

(attribute
  [
    (identifier) @attribute
    (scoped_identifier [(identifier) "::"] @attribute)
    (scoped_identifier (scoped_identifier [(identifier) "::"] @attribute))
  ])

; Keywords

["let" "impl" "where" "for"] @keyword
["if" "else" "match"] @keyword.conditional
["async" "await" "gen"] @keyword.coroutine
"try" @keyword.exception
["fn" "macro_rules!"] @keyword.function
["use" "mod"] @keyword.import
["const" "default" "dyn" "extern" "move" "pub" "raw" "ref" "static" "unsafe" (mutable_specifier)] @keyword.modifier
"as" @keyword.operator
["in" "loop" "while" "break" "continue"] @keyword.repeat
["return" "yield"] @keyword.return
["enum" "struct" "trait" "type" "union"] @keyword.type

(for_expression "for" @keyword.repeat)
(use_as_clause "as" @keyword.import)
(extern_crate_declaration [(crate) "as"] @keyword.import)

; Macros

(macro_definition name: (identifier) @function.macro)
(macro_invocation "!" @function.macro)
(macro_invocation macro: [(identifier) @function.macro (scoped_identifier name: (identifier) @function.macro)])
(fragment_specifier) @type.builtin

; The grammar sees only tokens in a macro's arguments and rules. The lexer knows more: calls, members, paths and a
; format string's placeholders.
[(token_tree) (token_tree_pattern) (metavariable)] @lexer
(token_tree _ @lexer)
(token_tree_pattern _ @lexer)
(token_repetition _ @lexer)
(token_repetition_pattern _ @lexer)
