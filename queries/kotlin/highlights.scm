; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

(identifier) @variable
(navigation_expression ["." "?." "::"] . (identifier) @variable.member)
(class_body (property_declaration (variable_declaration (identifier) @variable.member)))
(enum_class_body (property_declaration (variable_declaration (identifier) @variable.member)))
(qualified_identifier (identifier) @module)

((identifier) @type
  (#match? @type "^[A-Z]"))

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z\\d_]+$"))

(enum_entry (identifier) @constant)
["this" "this@" "super" "super@"] @variable.builtin

((identifier) @variable.parameter.builtin
  (#eq? @variable.parameter.builtin "it")
  (#is-not? local))

((identifier) @variable.builtin
  (#eq? @variable.builtin "field")
  (#has-ancestor? @variable.builtin getter setter)
  (#is-not? local))

; Types

(user_type (identifier) @type)
(type_parameter (identifier) @type)
(type_constraint (identifier) @type)
(class_declaration name: (identifier) @type)
(object_declaration name: (identifier) @type)
(companion_object name: (identifier) @type)
(type_alias type: (identifier) @type.definition)

((user_type (identifier) @module . ".")
  (#match? @module "^[a-z]"))

((identifier) @type.builtin
  (#any-of? @type.builtin
    "Any" "Array" "Boolean" "Byte" "Char" "Double" "Float" "Int" "Long" "Nothing" "Short" "String" "UByte" "UInt"
    "ULong" "UShort" "Unit"))

"dynamic" @type.builtin

; Functions. The grammar has few fields, so a name is known by its position.

(function_declaration name: (identifier) @function)
(class_body (function_declaration name: (identifier) @function.method))
(enum_class_body (function_declaration name: (identifier) @function.method))
(callable_reference "::" . (identifier) @function)
(call_expression . (identifier) @function.call)
(call_expression . (navigation_expression (identifier) @function.method.call .))
(infix_expression . (_) . (identifier) @function.call)

((call_expression . [(identifier) @constructor (navigation_expression (identifier) @constructor .)])
  (#match? @constructor "^[A-Z]"))

(constructor_invocation (user_type (identifier) @constructor .))

; Parameters

(parameter . (identifier) @variable.parameter)
(class_parameter (identifier) @variable.parameter . ":")
(class_parameter ["val" "var"] . (identifier) @variable.member)
(lambda_parameters (variable_declaration (identifier) @variable.parameter))
(lambda_parameters (multi_variable_declaration (variable_declaration (identifier) @variable.parameter)))
(setter (identifier) @variable.parameter)
(catch_block (identifier) @variable.parameter)
(value_argument (identifier) @variable.parameter . "=")

; Labels

(label) @label
(return_expression label: (identifier) @label)
(this_expression (identifier) @label)
(super_expression (identifier) @label)

; The grammar takes `break@outer` for the label `break@` on the expression `outer`.
((labeled_expression (label) @keyword.repeat . (identifier) @label)
  (#any-of? @keyword.repeat "break@" "continue@"))

; Literals

[(string_literal) (multiline_string_literal)] @string
(character_literal) @character
(escape_sequence) @string.escape
(interpolation) @none
(number_literal) @number
(float_literal) @number.float
[(line_comment) (block_comment)] @comment
(shebang) @keyword.directive

; Only the lexer sees `$name` and `\u00e9` in a one-line string, and the tags in KDoc.
(string_literal (string_content) @lexer)

((block_comment) @lexer
  (#match? @lexer "^/\\*\\*"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "++" "--" "!" "!!" "&" "&&" "||" "?:" ".." "..<" "->"
  "=" "+=" "-=" "*=" "/=" "%=" "==" "===" "!=" "!==" "<" "<=" ">" ">="
] @operator

["." "?." "," ":" "::" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(type_arguments ["<" ">"] @punctuation.bracket)
(type_parameters ["<" ">"] @punctuation.bracket)
(super_expression ["<" ">"] @punctuation.bracket)
"?" @punctuation.special
(interpolation ["$" "${" "}"] @punctuation.special)

(import "*" @character.special)
(type_projection "*" @character.special)

; Annotations

"@" @attribute
(file_annotation ["file" ":"] @attribute)

([
  (annotation [(user_type) @attribute (constructor_invocation (user_type) @attribute)])
  (file_annotation [(user_type) @attribute (constructor_invocation (user_type) @attribute)])
  (use_site_target) @attribute
]
  (#set! priority 105))

; Keywords

["val" "var" "by"] @keyword
["if" "else" "when"] @keyword.conditional
["try" "catch" "finally" "throw"] @keyword.exception
["fun" "constructor" "init" "get" "set"] @keyword.function
["import" "package"] @keyword.import
["as" "as?" "in" "!in" "is" "!is"] @keyword.operator
["for" "while" "do"] @keyword.repeat
["return" "return@"] @keyword.return
["class" "interface" "object" "enum" "typealias"] @keyword.type
"suspend" @keyword.coroutine

[
  (class_modifier) (function_modifier) (inheritance_modifier) (member_modifier) (parameter_modifier)
  (platform_modifier) (property_modifier) (reification_modifier) (variance_modifier) (visibility_modifier)
  "companion" "where"
] @keyword.modifier

(variance_modifier "in" @keyword.modifier)
(import "as" @keyword.import)
(for_statement "in" @keyword.repeat)

; `!is` has no node here.
(is_expression) @lexer

; Reserved words that the grammar takes for names: some it lacks, the others it misreads in code that it cannot parse.
((identifier) @lexer
  (#any-of? @lexer
    "true" "false" "null" "break" "continue" "class" "_"
    "val" "var" "fun" "object" "interface" "if" "else" "when" "for" "while" "do" "try" "catch" "finally" "throw"
    "return" "this" "super" "as" "in" "is" "public" "protected" "private" "internal" "override" "abstract" "inline"
    "suspend" "companion" "constructor"))

; After annotations, the grammar can take `class Name {}` or `data class Name()` for the call of an infix function.

((infix_expression . (identifier) @_keyword . (identifier) @type)
  (#any-of? @_keyword "class" "interface"))

((infix_expression
  .
  (identifier) @lexer
  .
  (identifier) @_keyword
  .
  [(identifier) @type (call_expression . [(identifier) @type (call_expression . (identifier) @type)])])
  (#any-of? @_keyword "class" "interface" "object"))

((infix_expression
  (identifier) @_keyword
  (lambda_literal
    [
      (function_declaration name: (identifier) @function.method)
      (property_declaration (variable_declaration (identifier) @variable.member))
    ]))
  (#any-of? @_keyword "class" "interface"))
