; Names, from the general to the particular: the later pattern wins.

(simple_identifier) @variable

(navigation_suffix suffix: (simple_identifier) @variable.member)
(tuple_expression name: (simple_identifier) @variable.member)
(tuple_type_item name: (simple_identifier) @variable.member)
(class_body (property_declaration name: (pattern (simple_identifier) @variable.member)))
(enum_class_body (property_declaration name: (pattern (simple_identifier) @variable.member)))
(protocol_property_declaration name: (pattern (simple_identifier) @variable.member))

; A member with its type left out, `.red`, is nearly always an enum's case.
(prefix_expression operation: "." target: (simple_identifier) @constant)

; In an expression the grammar cannot tell a type from a value.
((simple_identifier) @type
  (#match? @type "^_*\\p{Lu}"))

; C's constants. A short run of capitals, such as URL or UUID, is more often a type.
((simple_identifier) @constant
  (#match? @constant "^_*[A-Z](?:[A-Z0-9]*+_[A-Z0-9_]+|[A-Z]{4}[A-Z0-9]*)$"))

(type_identifier) @type

; Calls. The grammar takes a subscript for a call too, so these look for a parenthesis or a closure.

(call_expression
  [
    (simple_identifier) @function.call
    (navigation_expression suffix: (navigation_suffix suffix: (simple_identifier) @function.method.call))
    (prefix_expression operation: "." target: (simple_identifier) @function.method.call)
  ]
  (call_suffix . [(value_arguments "(") (lambda_literal)]))

((call_expression
  [
    (simple_identifier) @constructor
    (navigation_expression suffix: (navigation_suffix suffix: (simple_identifier) @constructor))
  ]
  (call_suffix . [(value_arguments "(") (lambda_literal)]))
  (#match? @constructor "^_*\\p{Lu}"))

(constructor_expression constructed_type: (user_type (type_identifier) @constructor))

; It also reads `a + f(x)` as `(a + f)(x)`, and `!f(x)` as `(!f)(x)`. The lexer sees which name has the parenthesis.
(additive_expression rhs: (simple_identifier) @lexer)
(multiplicative_expression rhs: (simple_identifier) @lexer)
(prefix_expression operation: [(bang) (custom_operator) "-" "+" "~" "&"] target: (simple_identifier) @lexer)
(additive_expression rhs: (navigation_expression suffix: (navigation_suffix (simple_identifier) @lexer)))
(multiplicative_expression rhs: (navigation_expression suffix: (navigation_suffix (simple_identifier) @lexer)))
(prefix_expression target: (navigation_expression suffix: (navigation_suffix (simple_identifier) @lexer)))
(multiplicative_expression rhs: (prefix_expression target: (simple_identifier) @lexer))

; And it takes the array in `[a.b].count` for a type.
(navigation_expression target: (array_type (user_type (type_identifier) @lexer)))

; Built-in names

([(simple_identifier) (type_identifier)] @type.builtin
  (#any-of? @type.builtin
    "Any" "AnyObject" "Self" "Void" "Never" "Bool" "Character" "String" "Substring" "Float" "Double"
    "Int" "Int8" "Int16" "Int32" "Int64" "UInt" "UInt8" "UInt16" "UInt32" "UInt64"
    "Array" "Dictionary" "Set" "Optional"))

(metatype ["Type" "Protocol"] @type)
["self" "super"] @variable.builtin

((simple_identifier) @variable.builtin
  (#eq? @variable.builtin "self"))

((simple_identifier) @constructor
  (#eq? @constructor "init"))

((simple_identifier) @variable.parameter.builtin
  (#any-of? @variable.parameter.builtin "$0" "$1" "$2" "$3" "$4" "$5" "$6" "$7" "$8" "$9"))

; Declarations

(import_declaration (identifier (simple_identifier) @module))

[
  (class_declaration name: (type_identifier) @type.definition)
  (protocol_declaration name: (type_identifier) @type.definition)
  (typealias_declaration name: (type_identifier) @type.definition)
  (associatedtype_declaration name: (type_identifier) @type.definition)
]

(function_declaration name: (simple_identifier) @function)
(macro_declaration (simple_identifier) @function.macro)
(class_body (function_declaration name: (simple_identifier) @function.method))
(enum_class_body (function_declaration name: (simple_identifier) @function.method))
(protocol_function_declaration name: (simple_identifier) @function.method)

(enum_entry name: (simple_identifier) @constant)
(precedence_group_attribute . (simple_identifier) @property)

; The case in a pattern. Conditions hold their patterns' parts directly.
(pattern "." . (simple_identifier) @constant)
(if_statement "." . (simple_identifier) @constant)
(guard_statement "." . (simple_identifier) @constant)
(while_statement "." . (simple_identifier) @constant)

; Parameters and argument labels

(parameter (simple_identifier) @variable.parameter)
(lambda_parameter (simple_identifier) @variable.parameter)
(value_argument_label (simple_identifier) @variable.parameter)
(call_suffix name: (simple_identifier) @variable.parameter)
(enum_type_parameters (simple_identifier) @variable.parameter)
(playground_literal (simple_identifier) @variable.parameter)
(computed_setter (simple_identifier) @variable.parameter)
(willset_clause (simple_identifier) @variable.parameter)
(didset_clause (simple_identifier) @variable.parameter)
(attribute (simple_identifier) @variable.parameter . ":")
(pattern (simple_identifier) @variable.parameter . ":")
(wildcard_pattern) @variable

(statement_label) @label
(control_transfer_statement ["break" "continue"] result: (simple_identifier) @label)

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "++" "--" "=" "+=" "-=" "*=" "/=" "%=" "==" "!=" "===" "!==" "<" "<=" ">" ">="
  "!" "&&" "||" "&" "|" "^" "~" "<<" ">>" "?" "??" "..." "..<" "->" "\\"
  (bang) (custom_operator) (fully_open_range)
] @operator

["." "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(type_arguments ["<" ">"] @punctuation.bracket)
(type_parameters ["<" ">"] @punctuation.bracket)
(ternary_expression ["?" ":"] @keyword.conditional.ternary)

; Keywords. Those that can also be names are matched through their parents.

["let" "var" "in" "do" "operator" "precedencegroup" (where_keyword)] @keyword
["func" "init" "deinit" "subscript"] @keyword.function
["class" "struct" "enum" "protocol" "extension" "typealias" "associatedtype"] @keyword.type
["if" "guard" "switch" "case" "fallthrough" (else) (default_keyword)] @keyword.conditional
["for" "while" "repeat" "break" "continue"] @keyword.repeat
["return" "yield"] @keyword.return
["try" (catch_keyword) (throw_keyword) (throws)] @keyword.exception
["async" "await"] @keyword.coroutine
["as" "as?" "as!" "is"] @keyword.operator
"import" @keyword.import

(try_operator ["?" "!"] @keyword.exception)
(enum_entry "case" @keyword)
(class_declaration "actor" @keyword.type)
(macro_declaration "macro" @keyword.function)
(opaque_type "some" @keyword)
(existential_type "any" @keyword)
(type_parameter_pack "each" @keyword)
(value_parameter_pack "each" @keyword)

(getter_specifier "get" @keyword.function)
(setter_specifier "set" @keyword.function)
(modify_specifier "_modify" @keyword.function)
["willSet" "didSet"] @keyword.function

[
  (visibility_modifier) (member_modifier) (function_modifier) (property_modifier) (property_behavior_modifier)
  (inheritance_modifier) (mutation_modifier) (ownership_modifier) (parameter_modifier) "indirect"
] @keyword.modifier

(property_modifier "class" @keyword.modifier)
(function_declaration "class" @keyword.modifier)
(operator_declaration ["prefix" "infix" "postfix"] @keyword.modifier)

; The grammar has no `defer`, and lets other keywords through as names when it recovers from an error, as it must at
; each function without a body in a module's interface.
([(simple_identifier) (type_identifier)] @lexer
  (#any-of? @lexer
    "defer" "fallthrough" "throws" "rethrows" "async" "where" "let" "var" "func" "subscript" "deinit" "get" "set"
    "class" "struct" "enum" "protocol" "extension" "typealias" "public" "internal" "fileprivate" "private" "static"
    "final" "mutating" "nonmutating" "nonisolated" "consuming" "__consuming" "__owned" "__shared" "inout"))

; As labels and members, these are no keywords.
(simple_identifier ["async" "repeat"] @lexer)

; optional
(throws_clause) @lexer

; optional
[
  (consume_expression ["consume" "copy"] @keyword)
  (discard_statement "discard" @keyword)
  (unsafe_expression "unsafe" @keyword)
]

; Attributes, macros and directives

(attribute "@" @attribute)
(attribute (user_type (type_identifier) @attribute))
["@escaping" "@autoclosure"] @attribute

(macro_invocation ["#" (simple_identifier)] @function.macro)
(availability_condition ["#" "available" "unavailable"] @function.macro)
(selector_expression ["#" "selector"] @function.macro)
(selector_expression ["getter:" "setter:"] @variable.parameter)
(key_path_string_expression ["#" "keyPath"] @function.macro)
(playground_literal ["#" "colorLiteral" "fileLiteral" "imageLiteral"] @function.macro)
(external_macro_definition ["#" "externalMacro"] @function.macro)
(special_literal) @constant.macro

["#if" "#elseif" "#else" "#endif"] @keyword.directive
(directive (simple_identifier) @constant)
(directive ["os" "arch" "swift" "compiler" "canImport" "targetEnvironment"] @function.builtin)
(shebang_line "!" @keyword.directive)
(shebang_line) @keyword.directive

; The grammar does not look inside `#warning("…")`.
(diagnostic) @lexer

; Literals

[(integer_literal) (hex_literal) (oct_literal) (bin_literal)] @number
(real_literal) @number.float
(boolean_literal) @boolean
(regex_literal) @string.regexp

; A version such as `13.0` is three nodes.
(attribute [(integer_literal) "."] @lexer)
(availability_condition [(integer_literal) "."] @lexer)

; optional
"nil" @constant.builtin

; optional
(nil_literal) @constant.builtin

; A string's text is left to the lexer: after a syntax error the parser often pairs the wrong quotes, and a raw
; string's escapes have no nodes. The code in an interpolation is coloured like any other.
["\"" "\"\"\"" (line_str_text) (multi_line_str_text) (raw_str_part) (raw_str_end_part)] @lexer
(str_escaped_char) @string.escape
(str_escaped_char "\\" @string.escape)

(line_string_literal ["\\(" ")"] @punctuation.special)
(multi_line_string_literal ["\\(" ")"] @punctuation.special)
(raw_str_interpolation [(raw_str_interpolation_start) ")"] @punctuation.special)

; Comments

[(comment) (multiline_comment)] @comment

([(comment) (multiline_comment)] @comment.documentation
  (#match? @comment.documentation "^(?:///|/\\*\\*(?![*/]))"))

; The loose tokens of a syntax error are the parser's guesses, and the lexer's are better.
(ERROR _ @lexer)
