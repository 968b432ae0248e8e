; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names. By custom `Name` is a property and `_name` a field, but `Name.` starts with a type.

(identifier) @variable

((identifier) @variable.member
  (#match? @variable.member "^[A-Z_]"))

((member_access_expression expression: (identifier) @type)
  (#match? @type "^[A-Z]"))

(member_access_expression name: (identifier) @variable.member)
(member_binding_expression name: (identifier) @variable.member)
(field_declaration (variable_declaration (variable_declarator name: (identifier) @variable.member)))
(property_declaration name: (identifier) @variable.member)
(tuple_element name: (identifier) @variable.member)
(initializer_expression (assignment_expression left: (identifier) @variable.member))
(anonymous_object_creation_expression (identifier) @variable.member . "=")

((identifier) @constant
  (#match? @constant "^[A-Z][A-Z\\d_]+$"))

(enum_member_declaration name: (identifier) @constant)
(constant_pattern (member_access_expression name: (identifier) @constant))
(labeled_statement (identifier) @label)
(goto_statement "goto" . (identifier) @label)
["this" "base"] @variable.builtin

((identifier) @variable.parameter.builtin
  (#eq? @variable.parameter.builtin "value")
  (#has-ancestor? @variable.parameter.builtin accessor_declaration)
  (#is-not? local))

; Types. They are plain names in the grammar, so each place for one is listed.

[(predefined_type) (implicit_type)] @type.builtin
(_ type: (identifier) @type)
(method_declaration returns: (identifier) @type)
(generic_name (identifier) @type)
(qualified_name (identifier) @type)
(type_argument_list (identifier) @type)
(type_parameter name: (identifier) @type)
(type_parameter_constraints_clause (identifier) @type)
(base_list (identifier) @type)
(explicit_interface_specifier (identifier) @type)
(as_expression right: (identifier) @type)
(is_expression right: (identifier) @type)
(is_pattern_expression pattern: [(constant_pattern (identifier) @type) (_ (constant_pattern (identifier) @type))])

(class_declaration name: (identifier) @type)
(struct_declaration name: (identifier) @type)
(interface_declaration name: (identifier) @type)
(enum_declaration name: (identifier) @type)
(record_declaration name: (identifier) @type)
(delegate_declaration name: (identifier) @type)

; optional
(union_declaration name: (identifier) @type)

((_ type: (identifier) @type.builtin)
  (#eq? @type.builtin "dynamic"))

; Older grammars read the argument `a * b` as the declaration of a pointer.
(argument (declaration_expression type: (pointer_type type: (identifier) @variable)))

; Namespaces. A qualified name nests to the left, one node for each dot.

(qualified_name qualifier: (qualified_name (identifier) @module))
(alias_qualified_name alias: (identifier) @module)
(extern_alias_directive name: (identifier) @module)
(using_directive [(identifier) @module (qualified_name (identifier) @module)])
(using_directive ["static" "="] . [(identifier) @type (qualified_name name: (identifier) @type)])
(using_directive name: (identifier) @type.definition)
(namespace_declaration name: [(identifier) @module (qualified_name (identifier) @module)])
(file_scoped_namespace_declaration name: [(identifier) @module (qualified_name (identifier) @module)])

; Methods and constructors

(method_declaration name: (identifier) @function.method)
(local_function_statement name: (identifier) @function)
(constructor_declaration name: (identifier) @constructor)
(destructor_declaration name: (identifier) @constructor)

(invocation_expression function: [(identifier) @function.call (generic_name (identifier) @function.call)])

(invocation_expression
  function: [
    (member_access_expression
      name: [(identifier) @function.method.call (generic_name (identifier) @function.method.call)])
    (member_binding_expression
      name: [(identifier) @function.method.call (generic_name (identifier) @function.method.call)])
    (conditional_access_expression
      (member_binding_expression
        name: [(identifier) @function.method.call (generic_name (identifier) @function.method.call)]))
  ])

((invocation_expression function: (identifier) @keyword.operator)
  (#eq? @keyword.operator "nameof"))

(object_creation_expression
  type: [
    (identifier) @constructor
    (generic_name (identifier) @constructor)
    (qualified_name name: [(identifier) @constructor (generic_name (identifier) @constructor)])
  ])

; Parameters. One with `params` has no node of its own.

(parameter name: (identifier) @variable.parameter)
(parameter_list name: (identifier) @variable.parameter)
(bracketed_parameter_list name: (identifier) @variable.parameter)
(implicit_parameter) @variable.parameter
(catch_declaration name: (identifier) @variable.parameter)
(argument name: (identifier) @variable.parameter)
(attribute_argument (identifier) @variable.parameter . ":")
(record_declaration (parameter_list (parameter name: (identifier) @variable.member)))

; optional
(receiver_parameter name: (identifier) @variable.parameter)

; Attributes

(attribute name: (generic_name (identifier) @attribute))

((attribute name: [(identifier) (qualified_name)] @attribute)
  (#set! priority 105))

; Literals

[(string_literal) (raw_string_literal) (interpolated_string_expression)] @string
(character_literal) @character
(escape_sequence) @string.escape
(interpolation) @none
(interpolation_format_clause) @string.special
(boolean_literal) @boolean
(null_literal) @constant.builtin
(integer_literal) @number
(real_literal) @number.float
(comment) @comment

; Only the lexer sees the escapes `""` and `{{`, and the tags in documentation.
[(verbatim_string_literal) (string_content)] @string

([(verbatim_string_literal) (string_content)] @lexer
  (#match? @lexer "\"\"|\\{\\{|\\}\\}"))

((comment) @lexer
  (#match? @lexer "^/(?:\\*\\*|//)"))

; optional
(documentation_comment) @lexer

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "++" "--" "&" "|" "^" "~" "<<" ">>" ">>>" "!" "&&" "||" "??" ".." "=>"
  "=" "+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" ">>>=" "??="
  "==" "!=" "<" "<=" ">" ">="
] @operator

["." "->" "," ":" "::" ";"] @punctuation.delimiter
(conditional_access_expression "?" @punctuation.delimiter)
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(type_argument_list ["<" ">"] @punctuation.bracket)
(type_parameter_list ["<" ">"] @punctuation.bracket)
(function_pointer_type ["<" ">"] @punctuation.bracket)
(interpolation_brace) @punctuation.special
(interpolation_format_clause ":" @punctuation.special)
(nullable_type "?" @punctuation.special)
(type_parameter_constraint "?" @punctuation.special)

(discard) @character.special

([(identifier) (implicit_parameter)] @character.special
  (#eq? @character.special "_"))

; Keywords

["goto" "lock" "using" "checked" "unchecked" "fixed" "__makeref" "__reftype" "__refvalue"] @keyword
["if" "else" "switch" "case" "default"] @keyword.conditional
["try" "catch" "finally" "throw"] @keyword.exception
["operator" "delegate"] @keyword.function
["new" "is" "as" "in" "sizeof" "typeof" "stackalloc"] @keyword.operator
["for" "foreach" "while" "do" "break" "continue"] @keyword.repeat
"return" @keyword.return
["class" "struct" "interface" "enum" "namespace"] @keyword.type

[(modifier) "event" "explicit" "implicit" "out" "params" "readonly" "ref" "static" "unsafe"] @keyword.modifier

; Contextual keywords go with their parents, because newer grammars keep the token inside a name that is spelt alike.

(from_clause "from" @keyword)
(let_clause "let" @keyword)
(where_clause "where" @keyword)
(join_clause ["join" "on" "equals"] @keyword)
(order_by_clause ["orderby" "ascending" "descending"] @keyword)
(select_clause "select" @keyword)
(group_clause ["group" "by"] @keyword)
(join_into_clause "into" @keyword)
(query_expression "into" @keyword)
(when_clause "when" @keyword.conditional)
(catch_filter_clause "when" @keyword.conditional)
(accessor_declaration ["get" "set" "init" "add" "remove"] @keyword.function)
(and_pattern "and" @keyword.operator)
(or_pattern "or" @keyword.operator)
(negated_pattern "not" @keyword.operator)
(with_expression "with" @keyword.operator)
(yield_statement "yield" @keyword.return)
(record_declaration "record" @keyword.type)

(["scoped" "notnull" "managed" "unmanaged" "assembly" "module" "field" "method" "param" "property" "type"]
  @keyword.modifier
  (#not-has-parent? @keyword.modifier identifier implicit_parameter))

("await" @keyword.coroutine
  (#not-has-parent? @keyword.coroutine identifier implicit_parameter))

((modifier) @keyword.coroutine
  (#eq? @keyword.coroutine "async"))

; optional
[(extension_declaration "extension" @keyword.type) (union_declaration "union" @keyword.type)]

; optional
(["allows" "typevar"] @keyword.modifier
  (#not-has-parent? @keyword.modifier identifier implicit_parameter))

(using_directive ["global" "using" "static"] @keyword.import)
(extern_alias_directive ["extern" "alias"] @keyword.import)
(attribute_target_specifier "return" @keyword.modifier)
(type_parameter "in" @keyword.modifier)
(type_parameter_constraints_clause "where" @keyword.modifier)
(default_expression "default" @keyword.operator)
(foreach_statement "in" @keyword.repeat)
(from_clause "in" @keyword)
(join_clause "in" @keyword)
(yield_statement "break" @keyword.return)
(conditional_expression ["?" ":"] @keyword.conditional.ternary)

; Reserved words that the grammar takes for names next to an `#if`.
((identifier) @lexer
  (#any-of? @lexer "if" "else" "case" "return" "new" "catch" "finally" "public" "private" "internal" "static"))

; The preprocessor

(shebang_directive) @keyword.directive
["warning" "warnings" "annotations" "checksum" "disable" "enable" "hidden" "restore"] @keyword.directive
(preproc_arg) @string
(preproc_define (preproc_arg) @constant.macro)
(preproc_undef (preproc_arg) @constant.macro)

(preproc_if
  condition: [
    (identifier) @constant.macro
    (_ (identifier) @constant.macro)
    (_ (_ (identifier) @constant.macro))
    (_ (_ (_ (identifier) @constant.macro)))
    (_ (_ (_ (_ (identifier) @constant.macro))))
  ])

; In older grammars a directive's name includes its `#`.
; optional
["#if" "#elif" "#else" "#endif" "#region" "#endregion" "#pragma" "#nullable" "#line" "#error" "#warning"]
  @keyword.directive
; optional
["#define" "#undef"] @keyword.directive.define
; optional
(preproc_elif condition: [(identifier) @constant.macro (_ (identifier) @constant.macro)])

; The lexer makes a comment of the lines under `#if false`. The branch that follows them is code again.
; optional
([
  (preproc_if condition: [(boolean_literal) (parenthesized_expression)] @_condition _ @lexer)
  (preproc_elif condition: [(boolean_literal) (parenthesized_expression)] @_condition _ @lexer)
]
  (#any-of? @_condition "false" "(false)")
  (#not-kind-eq? @lexer preproc_else preproc_elif)
  (#set! priority 110))

; In newer grammars a directive's name lacks its `#`, and only a condition's first branch is parsed.
; optional
["endif" "region" "endregion" "pragma" "nullable" "line" "error"] @keyword.directive
; optional
["define" "undef"] @keyword.directive.define
; optional
(preproc_if "if" @keyword.directive)
; optional
["#" (preproc_else) (preproc_invalid) (ignored_directive)] @lexer
