; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

(identifier) @variable
(operator_identifier) @operator
(field_expression field: (identifier) @variable.member)

(template_body
  [
    (val_definition pattern: (identifier) @variable.member)
    (var_definition pattern: (identifier) @variable.member)
    (val_declaration name: (identifier) @variable.member)
    (var_declaration name: (identifier) @variable.member)
  ])

(import_declaration (identifier) @module)
(export_declaration (identifier) @module)
(package_identifier (identifier) @module)
(package_object name: (identifier) @module)
(access_qualifier (identifier) @module)
(stable_type_identifier [(identifier) @module (stable_identifier (identifier) @module)])

((identifier) @type
  (#match? @type "^[A-Z]"))

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z\\d_]+$"))

(simple_enum_case name: (identifier) @constant)

((identifier) @constant.builtin
  (#any-of? @constant.builtin "None" "Nil"))

; Types

(type_identifier) @type
(type_parameters name: (identifier) @type)
(covariant_type_parameter name: (identifier) @type)
(contravariant_type_parameter name: (identifier) @type)
(class_definition name: (_) @type)
(trait_definition name: (_) @type)
(object_definition name: (_) @type)
(enum_definition name: (_) @type)
(full_enum_case name: (_) @type)
(type_definition name: (type_identifier) @type.definition)

([(type_identifier) (identifier)] @type.builtin
  (#any-of? @type.builtin
    "Any" "AnyRef" "AnyVal" "Boolean" "Byte" "Char" "Double" "Float" "Int" "Long" "Nothing" "Null" "Short" "String"
    "Unit"))

; Functions

(function_definition name: (_) @function)
(function_declaration name: (_) @function)
(template_body [(function_definition name: (_) @function.method) (function_declaration name: (_) @function.method)])

(call_expression function: [(identifier) @function.call (generic_function function: (identifier) @function.call)])
(call_expression function: (field_expression field: (identifier) @function.method.call))
(generic_function function: (field_expression field: (identifier) @function.method.call))
(infix_expression operator: (identifier) @function.method.call)
(interpolated_string_expression interpolator: (identifier) @function.call)

((call_expression
  function: [
    (identifier) @constructor
    (field_expression field: (identifier) @constructor)
    (generic_function function: [(identifier) @constructor (field_expression field: (identifier) @constructor)])
  ])
  (#match? @constructor "^[A-Z]"))

(case_class_pattern type: [(type_identifier) @constructor (stable_type_identifier (type_identifier) @constructor)])

(instance_expression
  [
    (type_identifier) @constructor
    (stable_type_identifier (type_identifier) @constructor)
    (generic_type type: [(type_identifier) @constructor (stable_type_identifier (type_identifier) @constructor)])
  ])

; Parameters

(parameter name: (identifier) @variable.parameter)
(class_parameter name: (identifier) @variable.parameter)
(class_parameter ["val" "var"] . name: (identifier) @variable.member)
(binding name: (identifier) @variable.parameter)
(lambda_expression parameters: (identifier) @variable.parameter)
(colon_argument lambda_start: (identifier) @variable.parameter)
(arguments (assignment_expression left: (identifier) @variable.parameter))
(self_type (identifier) @variable.builtin)

; Literals

[(string) (interpolated_string)] @string
(boolean_literal) @boolean
(null_literal) @constant.builtin
(integer_literal) @number
(floating_point_literal) @number.float
[(comment) (block_comment)] @comment

((comment (using_directive)) @keyword.directive
  (#set! priority 105))

; The lexer sees the escapes, which older grammars do not, and the tags in Scaladoc.
(character_literal) @lexer

([(string) (interpolated_string)] @lexer
  (#match? @lexer "\\\\|\\$[$\"]"))

((block_comment) @lexer
  (#match? @lexer "^/\\*\\*"))

(interpolation) @none

; Operators and punctuation

["=" "=>" "=>>" "?=>" "<-" "<:" ">:" "<%" "+" "-" "*" "!" "~" "|" "#" "@"] @operator
["." "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(quote_expression "'" @punctuation.special)
(splice_expression "$" @punctuation.special)
(interpolation ["$" @punctuation.special (block ["{" "}"] @punctuation.special)])

"_" @character.special
(namespace_wildcard "*" @character.special)

; optional
[["←" "->" "?->" "^"] @operator ["${" "$["] @punctuation.special]

; The grammar cannot tell a symbol such as `'name` from a quoted name.
((quote_expression (identifier)) @string.special.symbol
  (#set! priority 105))

; Annotations

(annotation "@" @attribute)

((annotation name: [[(type_identifier) (stable_type_identifier)] @attribute (generic_type type: (_) @attribute)])
  (#set! priority 105))

; XML literals, in the grammars that have them

; optional
[
  (xml_name) @tag
  (xml_attribute (xml_name) @tag.attribute)
  [(xml_string) (xml_cdata)] @string
  (xml_comment) @comment
  (xml_processing_instruction) @keyword.directive
  ["</" "/>"] @tag.delimiter
  (xml_element ["<" ">"] @tag.delimiter)
  (xml_pattern ["<" ">"] @tag.delimiter)
]

; Keywords

["val" "var" "given" "macro"] @keyword
["if" "then" "else" "match" "case"] @keyword.conditional
["try" "catch" "finally" "throw"] @keyword.exception
"def" @keyword.function
["import" "export" "package" "as"] @keyword.import
"new" @keyword.operator
["for" "while" "do"] @keyword.repeat
["return" "yield"] @keyword.return
["class" "trait" "object" "enum" "type"] @keyword.type
(extension_definition "extension" @keyword.type)
"this" @variable.builtin

[
  "private" "protected" "abstract" "final" "implicit" "lazy" "override" "sealed" "extends" "with" "derives" "using"
  (infix_modifier) (inline_modifier) (opaque_modifier) (open_modifier) (transparent_modifier)
] @keyword.modifier

(class_definition "case" @keyword.modifier)
(object_definition "case" @keyword.modifier)
(namespace_wildcard "given" @keyword.import)
(namespace_selectors "given" @keyword.import)

; An end marker is two loose tokens in older grammars, and a node in newer ones.
; optional
(["end" "_end_ident"] @keyword
  (#not-has-parent? @keyword identifier type_identifier))

; optional
[
  [(end_marker) "forSome"] @keyword
  [(consume_modifier) (erased_modifier) (into_modifier) (tracked_modifier) (update_modifier) "uses"] @keyword.modifier
  "super" @variable.builtin
]

; Reserved words that the grammar takes for names: some it lacks, the others it misreads in code that it cannot parse.
([(identifier) (type_identifier)] @lexer
  (#any-of? @lexer
    "this" "super" "forSome" "val" "var" "def" "class" "object" "trait" "type" "if" "else" "match" "case" "for" "while"
    "do" "yield" "return" "try" "catch" "finally" "throw" "new" "import" "private" "protected" "override" "implicit"
    "extends" "with" "true" "false" "null"))
