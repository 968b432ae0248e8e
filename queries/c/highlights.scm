; C++ inherits these patterns, so they hold in its grammar too.

; Names

(identifier) @variable

((identifier) @constant
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

(field_identifier) @variable.member
(statement_identifier) @label
(enumerator name: (identifier) @constant)
(case_statement value: (identifier) @constant)

((identifier) @constant.builtin
  (#any-of? @constant.builtin
    "__FILE__" "__LINE__" "__DATE__" "__TIME__" "__func__" "__FUNCTION__" "__VA_ARGS__"
    "__STDC__" "__STDC_VERSION__" "__cplusplus"))

; Types

(type_identifier) @type
[(primitive_type) "short" "long" "signed" "unsigned"] @type.builtin

(type_definition
  declarator: [
    (type_identifier) @type.definition
    (_ declarator: (type_identifier) @type.definition)
    (_ declarator: (parenthesized_declarator (_ declarator: (type_identifier) @type.definition)))
  ])

; Only the spelling tells `sizeof(Type)` from `sizeof(value)`.
((sizeof_expression (parenthesized_expression (identifier) @type))
  (#match? @type "^[A-Z][a-z]|_t$"))

; Functions

(function_declarator declarator: (identifier) @function)
(call_expression function: (identifier) @function.call)
(call_expression function: (field_expression field: (field_identifier) @function.method.call))

((call_expression function: (identifier) @function.macro)
  (#match? @function.macro "^_*[A-Z][A-Z\\d_]+$"))

; optional
(macro_type_specifier name: (identifier) @function.macro)

; A parameter's name is inside its pointer, array and function declarators.
(parameter_declaration
  declarator: [
    (identifier) @variable.parameter
    (_ declarator: (identifier) @variable.parameter)
    (_ declarator: (_ declarator: (identifier) @variable.parameter))
    (_ declarator: (_ declarator: (_ declarator: (identifier) @variable.parameter)))
    (_ declarator: (parenthesized_declarator (_ declarator: (identifier) @variable.parameter)))
    (_ declarator: (_ declarator: (parenthesized_declarator (_ declarator: (identifier) @variable.parameter))))
  ])

; Attributes

["__attribute" "__attribute__" "__declspec"] @attribute.builtin
(attribute (identifier) @attribute)
(ms_declspec_modifier (identifier) @attribute)

(attribute_specifier
  (argument_list [(identifier) @attribute (call_expression function: (identifier) @attribute)]))

; The preprocessor

["#if" "#ifdef" "#ifndef" "#elif" "#elifdef" "#elifndef" "#else" "#endif" "defined"] @keyword.directive
"#define" @keyword.directive.define
"#include" @keyword.import

(preproc_def name: (identifier) @constant.macro)
(preproc_ifdef name: (identifier) @constant.macro)
(preproc_elifdef name: (identifier) @constant.macro)
(preproc_defined (identifier) @constant.macro)
(preproc_function_def name: (identifier) @function.macro)
(preproc_params (identifier) @variable.parameter)

; The grammar does not look inside a macro's body or the other directives.
[(preproc_arg) (preproc_directive)] @lexer

; The lexer makes a comment of the lines under `#if 0`. The branch that follows them is code again.
([
  (preproc_if condition: [(number_literal) (identifier) (parenthesized_expression)] @_condition _ @lexer)
  (preproc_elif condition: [(number_literal) (identifier) (parenthesized_expression)] @_condition _ @lexer)
]
  (#any-of? @_condition "0" "(0)" "false" "(false)")
  (#not-kind-eq? @lexer preproc_else preproc_elif preproc_elifdef)
  (#set! priority 110))

; Literals

[(string_literal) (system_lib_string)] @string
(char_literal) @character
(escape_sequence) @string.escape
[(true) (false)] @boolean
(null) @constant.builtin
(number_literal) @number

((number_literal) @number.float
  (#match? @number.float "^[-+]?(?:[\\d']*[.eE]|0[xX].*[pP])"))

(comment) @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^/(?:\\*\\*[^*/]|//(?!/)|[*/]!)"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "++" "--" "&" "|" "^" "~" "<<" ">>" "!" "&&" "||"
  "=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>="
  "==" "!=" "<" "<=" ">" ">="
] @operator

["." "->" "," ":" "::" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}" "[[" "]]"] @punctuation.bracket
"..." @punctuation.special

; Keywords

["goto" "asm" "__asm" "__asm__" "_Generic"] @keyword
["if" "else" "switch" "case" "default"] @keyword.conditional
(conditional_expression ["?" ":"] @keyword.conditional.ternary)
["__try" "__except" "__finally" "__leave"] @keyword.exception
["sizeof" "alignof" "offsetof" "_Alignof" "__alignof" "__alignof__"] @keyword.operator
["for" "while" "do" "break" "continue"] @keyword.repeat
"return" @keyword.return
["struct" "union" "enum" "typedef"] @keyword.type

[
  (storage_class_specifier) (type_qualifier) (gnu_asm_qualifier) (ms_call_modifier) (ms_pointer_modifier)
  "extern" "__extension__" "__based"
] @keyword.modifier

; A definition with no parameter list is no function: it is `struct PACKED header {`, or a type after a macro's line.
(function_definition declarator: (identifier) @lexer)
(function_definition type: [(type_identifier) @lexer (_ name: (type_identifier) @lexer)] declarator: (identifier))

; Macros often defeat the parser, and then the lexer knows more about a name.
(ERROR (identifier) @lexer)

; Reserved words that the grammar takes for names: some it lacks, the others it misreads next to a macro.
([(identifier) (type_identifier) (field_identifier)] @lexer
  (#any-of? @lexer
    "static_assert" "_Static_assert" "_Thread_local" "typeof" "typeof_unqual" "__typeof" "__typeof__"
    "_Bool" "_Complex" "_BitInt" "__int128" "__restrict" "__attribute__"
    "void" "char" "short" "int" "long" "float" "double" "signed" "unsigned" "bool" "size_t"
    "const" "extern" "inline" "static" "volatile" "struct" "union" "enum" "typedef" "sizeof"
    "if" "else" "switch" "case" "default" "for" "while" "do" "break" "continue" "goto" "return"))
