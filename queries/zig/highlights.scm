; Types are values in Zig, so the grammar has one kind of name. Later patterns win, and the style guide's capitals come
; late: a function that is spelt like a type returns one.

; Names and calls

(identifier) @variable
(field_expression member: (identifier) @variable.member)
(call_expression function: (identifier) @function.call)
(call_expression function: (field_expression member: (identifier) @function.method.call))
(parameter name: (identifier) @variable.parameter)
(payload (identifier) @variable.parameter)

; The grammar reads the `!f` of `!f(x)` as a type.
(call_expression function: (error_union_type ok: (identifier) @function.call))

(parameter type: (identifier) @type)
(container_field type: (identifier) @type)
(variable_declaration type: (identifier) @type)
(function_declaration type: [(identifier) @type (error_union_type (identifier) @type)])
(nullable_type (identifier) @type)
(struct_initializer (identifier) @type)

((variable_declaration "const" . (identifier) @module . (builtin_function (builtin_identifier) @_builtin))
  (#any-of? @_builtin "@import" "@cImport"))

((identifier) @type
  (#match? @type "^_*[A-Z]"))

((identifier) @constant
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; With nothing before its dot, a name is an enum's value, unless it is called or is a field being set.

(field_expression !object member: (identifier) @constant)
(call_expression function: (field_expression !object member: (identifier) @function.method.call))
(initializer_list (assignment_expression left: (field_expression member: (identifier) @variable.member)))

; Definitions

(function_declaration name: (identifier) @function)
(container_field name: (identifier) @variable.member)
(enum_declaration (container_field name: (identifier) @constant))
(error_set_declaration (identifier) @constant)
(error_type (identifier) @constant)
(block_label (identifier) @label)
(break_label (identifier) @label)

; Builtins

[(builtin_type) "anyframe"] @type.builtin
(builtin_identifier) @function.builtin

((builtin_identifier) @keyword.import
  (#any-of? @keyword.import "@import" "@cImport"))

; The grammar lacks these types.
((identifier) @type.builtin
  (#any-of? @type.builtin "c_char" "f80" "u0" "i0"))

((identifier) @variable.builtin
  (#eq? @variable.builtin "self"))

((identifier) @character.special
  (#eq? @character.special "_"))

; Literals

["null" "undefined"] @constant.builtin
(boolean) @boolean
(integer) @number
(float) @number.float
(character) @character
(string (escape_sequence) @string.escape)

; The quotes in @"any text" make a name, not a string.
((string) @string
  (#not-has-parent? @string identifier))

; The node takes in the indentation between its lines.
(multiline_string) @lexer

(comment) @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^//(!|/(?!/))"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "+%" "-%" "*%" "+|" "-|" "*|" "++" "**" "&" "|" "^" "~" "<<" "<<|" ">>" "||" "!" "?"
  "=" "+=" "-=" "*=" "/=" "%=" "+%=" "-%=" "*%=" "+|=" "-|=" "*|=" "&=" "|=" "^=" "<<=" "<<|=" ">>="
  "==" "!=" "<" "<=" ">" ">=" ".*" ".?" ".." "..." "=>" "->"
] @operator

["." "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(pointer_type "c" @keyword.modifier)

; Keywords

["asm" "const" "defer" "test" "var"] @keyword
["if" "else" "switch"] @keyword.conditional
["async" "await" "nosuspend" "resume" "suspend"] @keyword.coroutine
["try" "catch" "errdefer" "unreachable"] @keyword.exception
"fn" @keyword.function
"usingnamespace" @keyword.import
["and" "or" "orelse"] @keyword.operator
["for" "while" "break" "continue"] @keyword.repeat
"return" @keyword.return
["enum" "error" "opaque" "struct" "union"] @keyword.type

[
  "addrspace" "align" "allowzero" "callconv" "comptime" "export" "extern" "inline" "linksection" "noalias" "noinline"
  "packed" "pub" "threadlocal" "volatile"
] @keyword.modifier

(pointer_type "const" @keyword.modifier)
(slice_type "const" @keyword.modifier)
