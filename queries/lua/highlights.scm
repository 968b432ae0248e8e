; Names, from the general to the particular: the later pattern wins.

(identifier) @variable

((identifier) @type
  (#match? @type "^[A-Z]"))

(dot_index_expression field: (identifier) @variable.member)

; In `{ [key] = 1 }` the name is an expression, which only the bracket before it shows.
((field name: (identifier) @variable.member) @_field
  (#not-match? @_field "^\\["))

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z0-9_]+$"))

(parameters (identifier) @variable.parameter)
(vararg_expression) @variable.parameter.builtin

((identifier) @variable.builtin
  (#any-of? @variable.builtin "self" "_G" "_ENV"))

((identifier) @constant.builtin
  (#eq? @constant.builtin "_VERSION")
  (#not-has-parent? @constant.builtin dot_index_expression))

((dot_index_expression table: (identifier) @module.builtin)
  (#any-of? @module.builtin "coroutine" "debug" "io" "math" "os" "package" "string" "table" "utf8" "bit32" "jit"))

(attribute (identifier) @attribute.builtin)
(label_statement (identifier) @label)
(goto_statement (identifier) @label)

; Definitions

(function_declaration name: (identifier) @function)
(function_declaration name: (dot_index_expression field: (identifier) @function))
(function_declaration name: (method_index_expression method: (identifier) @function.method))

(assignment_statement
  (variable_list . name: (identifier) @function)
  (expression_list . value: (function_definition)))

(assignment_statement
  (variable_list . name: (dot_index_expression field: (identifier) @function))
  (expression_list . value: (function_definition)))

((field name: (identifier) @function value: (function_definition)) @_field
  (#not-match? @_field "^\\["))

; Calls

(function_call name: (identifier) @function.call)
(function_call name: (dot_index_expression field: (identifier) @function.call))
(function_call name: (method_index_expression method: (identifier) @function.method.call))

((function_call name: (identifier) @function.builtin)
  (#any-of? @function.builtin
    "assert" "collectgarbage" "dofile" "error" "getfenv" "getmetatable" "ipairs" "load" "loadfile" "loadstring"
    "module" "next" "pairs" "pcall" "print" "rawequal" "rawget" "rawlen" "rawset" "require" "select" "setfenv"
    "setmetatable" "tonumber" "tostring" "type" "unpack" "warn" "xpcall"))

; Literals

(nil) @constant.builtin
[(true) (false)] @boolean
(string) @string
(escape_sequence) @string.escape
(number) @number

((number) @number.float
  (#match? @number.float "[.pP]|^\\d+[eE]"))

; Comments. Three dashes start documentation, but a longer run is a rule.

(comment) @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^--(?:-(?!-)|\\[=*\\[--)"))

(hash_bang_line) @keyword.directive

; Keywords. `do` and `end` stay plain whatever their block, as the lexer has them.

["do" "end" "goto" "local"] @keyword
"function" @keyword.function
"return" @keyword.return
["if" "then" "elseif" "else"] @keyword.conditional
["for" "in" "while" "repeat" "until" (break_statement)] @keyword.repeat
["and" "or" "not"] @keyword.operator

; A keyword since Lua 5.5, and still allowed as a name.
; optional
"global" @variable

; optional
[
  (variable_declaration "global" @keyword)
  (implicit_variable_declaration "global" @keyword)
  (function_declaration "global" @keyword)
]

; Operators and punctuation

["+" "-" "*" "/" "//" "%" "^" "#" ".." "&" "|" "~" "<<" ">>" "=" "==" "~=" "<" "<=" ">" ">="] @operator
["." "," ":" "::" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(attribute ["<" ">"] @punctuation.bracket)
