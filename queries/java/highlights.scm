; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

(identifier) @variable
(field_access field: (identifier) @variable.member)
(field_declaration declarator: (variable_declarator name: (identifier) @variable.member))
(scoped_identifier (identifier) @module)
(import_declaration (scoped_identifier name: (identifier) @function) . ";")

((identifier) @type
  (#match? @type "^[A-Z]"))

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z\\d_]+$"))

(enum_constant name: (identifier) @constant)
(constant_declaration declarator: (variable_declarator name: (identifier) @constant))
(switch_label (identifier) @constant)
[(this) (super)] @variable.builtin
(labeled_statement (identifier) @label)
(break_statement (identifier) @label)
(continue_statement (identifier) @label)

; Modules

(package_declaration (identifier) @module)
(module_declaration name: (identifier) @module)
(requires_module_directive (identifier) @module)
(exports_module_directive (identifier) @module)
(opens_module_directive (identifier) @module)

; Types

(type_identifier) @type
[(boolean_type) (integral_type) (floating_point_type) (void_type)] @type.builtin

((type_identifier) @type.builtin
  (#eq? @type.builtin "var"))

((scoped_type_identifier (type_identifier) @module)
  (#match? @module "^[a-z]"))

(class_declaration name: (identifier) @type)
(interface_declaration name: (identifier) @type)
(enum_declaration name: (identifier) @type)
(record_declaration name: (identifier) @type)
(annotation_type_declaration name: (identifier) @type)
(record_pattern (identifier) @type)

; Methods and constructors

(method_declaration name: (identifier) @function.method)
(annotation_type_element_declaration name: (identifier) @function.method)
(method_reference "::" (identifier) @function.method)
(method_invocation name: (identifier) @function.method.call)
(method_invocation !object name: (identifier) @function.call)

(constructor_declaration name: (identifier) @constructor)
(compact_constructor_declaration name: (identifier) @constructor)

(object_creation_expression
  type: [
    (type_identifier) @constructor
    (scoped_type_identifier (type_identifier) @constructor .)
    (generic_type (type_identifier) @constructor)
    (generic_type (scoped_type_identifier (type_identifier) @constructor .))
  ])

; Parameters

(formal_parameter name: (identifier) @variable.parameter)
(spread_parameter (variable_declarator name: (identifier) @variable.parameter))
(catch_formal_parameter name: (identifier) @variable.parameter)
(inferred_parameters (identifier) @variable.parameter)
(lambda_expression parameters: (identifier) @variable.parameter)
(record_declaration parameters: (formal_parameters (formal_parameter name: (identifier) @variable.member)))

; Annotations

"@" @attribute
(element_value_pair key: (identifier) @variable.parameter)

([(annotation name: (_) @attribute) (marker_annotation name: (_) @attribute)]
  (#set! priority 105))

; Literals

(string_literal) @string
(escape_sequence) @string.escape
(string_interpolation) @none
[(true) (false)] @boolean
(null_literal) @constant.builtin
[(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @number
[(decimal_floating_point_literal) (hex_floating_point_literal)] @number.float
[(line_comment) (block_comment)] @comment

; Only the lexer sees the escape in a character and the tags in Javadoc.
(character_literal) @lexer

([(line_comment) (block_comment)] @lexer
  (#match? @lexer "^/(?:\\*\\*|//)"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "++" "--" "&" "|" "^" "~" "<<" ">>" ">>>" "!" "&&" "||"
  "=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" ">>>="
  "==" "!=" "<" "<=" ">" ">=" "->"
] @operator

["." "," ":" "::" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(type_arguments ["<" ">"] @punctuation.bracket)
(type_parameters ["<" ">"] @punctuation.bracket)
"..." @punctuation.special
(string_interpolation ["\\{" "}"] @punctuation.special)

(asterisk "*" @character.special)
(wildcard "?" @character.special)
(underscore_pattern) @character.special

((identifier) @character.special
  (#eq? @character.special "_"))

; Keywords

"assert" @keyword
["if" "else" "switch" "case" "when"] @keyword.conditional
["try" "catch" "finally" "throw" "throws"] @keyword.exception
["import" "package" "module" "requires" "exports" "opens" "uses" "provides" "to" "with"] @keyword.import
["new" "instanceof"] @keyword.operator
["for" "while" "do" "break" "continue"] @keyword.repeat
["return" "yield"] @keyword.return
["class" "interface" "@interface" "enum" "record"] @keyword.type

[
  "public" "protected" "private" "abstract" "default" "final" "native" "static" "strictfp" "synchronized" "transient"
  "volatile" "sealed" "non-sealed" "open" "transitive" "extends" "implements" "permits"
] @keyword.modifier

(wildcard (super) @keyword.modifier)
(import_declaration "static" @keyword.import)
(switch_label "default" @keyword.conditional)
(ternary_expression ["?" ":"] @keyword.conditional.ternary)
