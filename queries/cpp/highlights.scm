; inherits: c

; Names

((identifier) @constant
  (#match? @constant "^k[A-Z]"))

((field_declaration declarator: (field_identifier) @constant)
  (#match? @constant "^(?:k[A-Z]|_*[A-Z][A-Z\\d_]+$)"))

; By custom, `m_name` and `name_` are members, unless they are local or called.
((identifier) @variable.member
  (#match? @variable.member "^(?:m_|[a-z]\\w*_$)")
  (#not-has-parent? @variable.member call_expression function_declarator parameter_declaration)
  (#is-not? local))

(this) @variable.builtin

; Only the spelling tells a class from a namespace before `::`.
(namespace_identifier) @module

((qualified_identifier scope: (namespace_identifier) @type)
  (#match? @type "^_*[A-Z]"))

(using_declaration "namespace" . [(identifier) @module (qualified_identifier name: (identifier) @module)])
(case_statement value: (qualified_identifier name: (identifier) @constant))

; Types

(auto) @type.builtin
(alias_declaration name: (type_identifier) @type.definition)
(concept_definition name: (identifier) @type)

; Functions. A qualified name nests to the right, one node for each `::`.

(template_function name: (identifier) @function.call)
(template_method name: (field_identifier) @function.method.call)
(field_initializer (template_method name: (field_identifier) @type))

(call_expression
  function: (qualified_identifier
    name: [
      (identifier) @function.call
      (qualified_identifier name: (identifier) @function.call)
      (qualified_identifier name: (qualified_identifier name: (identifier) @function.call))
    ]))

(function_declarator
  declarator: [
    (template_function name: (identifier) @function)
    (field_identifier) @function.method
    (qualified_identifier name: (identifier) @function.method)
    (qualified_identifier name: (qualified_identifier name: (identifier) @function.method))
  ])

; The grammar gives a method template a plain name.
(field_declaration_list
  (template_declaration (_ declarator: (function_declarator declarator: (identifier) @function.method))))

; Constructors: in a class they have no type, and outside it they repeat its name.

(field_declaration_list
  [
    (function_definition !type declarator: (function_declarator declarator: (identifier) @constructor))
    (declaration !type declarator: (function_declarator declarator: (identifier) @constructor))
    (template_declaration (_ !type declarator: (function_declarator declarator: (identifier) @constructor)))
  ])

((qualified_identifier
  scope: [(namespace_identifier) @_class (template_type name: (type_identifier) @_class)]
  name: (identifier) @constructor)
  (#eq? @constructor @_class))

(destructor_name (identifier) @constructor)

; `TEST(Suite, Name) {` and `int size GUARDED_BY(mutex);` parse as functions too.
((function_declarator declarator: [(identifier) (field_identifier)] @function.macro)
  (#match? @function.macro "^_*[A-Z][A-Z\\d_]{3,}$"))

(new_expression
  type: [
    (type_identifier) @constructor
    (template_type name: (type_identifier) @constructor)
    (qualified_identifier name: [(type_identifier) @constructor (template_type name: (type_identifier) @constructor)])
  ])

; Inside a function, `Lock guard(mutex);` makes a variable, though it parses as a prototype.
(compound_statement
  (declaration
    declarator: (function_declarator
      [
        (identifier) @variable
        (parameter_list (parameter_declaration type: (type_identifier) @variable !declarator))
      ])))

; A macro before a class or before its name makes the class parse as a function with no parameter list, and its
; members as statements. The same happens to a namespace.

(function_definition type: (_ name: (type_identifier) @lexer) declarator: [(qualified_identifier) (template_function)])
(function_definition declarator: [(qualified_identifier name: (identifier) @type) (template_function name: (_) @type)])
(declaration type: (class_specifier name: (type_identifier) @lexer !body) declarator: (identifier) @lexer)

(function_definition
  type: [(class_specifier name: (_) @lexer !body) (struct_specifier name: (_) @lexer !body)]
  declarator: (parenthesized_declarator (identifier) @lexer))

((function_definition
  declarator: [(identifier) (qualified_identifier) (template_function)] @_name
  body: (compound_statement
    [
      (_ declarator: (function_declarator declarator: (identifier) @function.method))
      (_ declarator: (_ (function_declarator declarator: (identifier) @function.method)))
      (declaration declarator: [(identifier) @variable.member (init_declarator . (identifier) @variable.member)])
      (labeled_statement
        [
          (_ declarator: (function_declarator declarator: (identifier) @function.method))
          (_ declarator: (_ (function_declarator declarator: (identifier) @function.method)))
          (declaration declarator: [(identifier) @variable.member (init_declarator . (identifier) @variable.member)])
        ])
    ]))
  (#not-eq? @_name "namespace"))

((function_definition
  declarator: (identifier) @_name
  body: (compound_statement (declaration declarator: (function_declarator declarator: (identifier) @function))))
  (#eq? @_name "namespace"))

((declaration type: (type_identifier) @_keyword declarator: (init_declarator . (identifier) @type.definition))
  (#eq? @_keyword "using"))

((statement_identifier) @keyword.modifier
  (#any-of? @keyword.modifier "public" "protected" "private"))

; Parameters. References and packs hold their name in no field.

([
  (parameter_declaration
    declarator: [
      (reference_declarator (identifier) @variable.parameter)
      (_ declarator: (reference_declarator (identifier) @variable.parameter))
      (_ declarator: (parenthesized_declarator (reference_declarator (identifier) @variable.parameter)))
    ])
  (optional_parameter_declaration
    declarator: [
      (identifier) @variable.parameter
      (reference_declarator (identifier) @variable.parameter)
      (_ declarator: (identifier) @variable.parameter)
      (_ declarator: (_ declarator: (identifier) @variable.parameter))
    ])
  (variadic_declarator (identifier) @variable.parameter)
])

; In `template <Sized T>`, the parameter is a type.
((template_parameter_list (parameter_declaration type: (type_identifier) declarator: (identifier) @type))
  (#match? @type "^_*[A-Z]"))

; Literals

(raw_string_literal) @string
(raw_string_literal ["(" ")"] @string)
(user_defined_literal (literal_suffix) @lexer)
(user_defined_literal [(string_literal) (raw_string_literal)] . (literal_suffix) @string.special)
(pure_virtual_clause) @lexer

; Operators and punctuation

["<=>" "->*" ".*"] @operator
(operator_name ["()" "[]" "->" "," "\"\""] @operator)
(destructor_name "~" @constructor)
(template_argument_list ["<" ">"] @punctuation.bracket)
(template_parameter_list ["<" ">"] @punctuation.bracket)

; Keywords

["template" "typename" "static_assert"] @keyword
["co_await" "co_yield" "co_return"] @keyword.coroutine
["try" "catch" "throw"] @keyword.exception
"operator" @keyword.function
"using" @keyword.import
["class" "concept" "namespace"] @keyword.type

[
  "public" "protected" "private" "virtual" "override" "final" "explicit" "friend" "inline" "mutable" "noexcept"
  "constexpr" "consteval" "constinit" "requires"
] @keyword.modifier

[
  "new" "delete" "decltype" "and" "and_eq" "bitand" "bitor" "compl" "not" "not_eq" "or" "or_eq" "xor" "xor_eq"
] @keyword.operator

(default_method_clause "default" @keyword)
(delete_method_clause "delete" @keyword)

; Reserved words that the grammar takes for names: some it lacks, the others it misreads next to a macro.
([(identifier) (type_identifier) (field_identifier) (namespace_identifier)] @lexer
  (#any-of? @lexer
    "const_cast" "dynamic_cast" "reinterpret_cast" "static_cast" "typeid" "wchar_t" "export" "auto" "this" "nullptr"
    "class" "namespace" "template" "typename" "using" "operator" "public" "protected" "private" "virtual" "explicit"
    "friend" "constexpr" "noexcept" "requires" "decltype" "new" "delete" "try" "catch" "throw" "true" "false"
    "void" "char" "int" "bool" "size_t" "const" "static" "inline" "struct" "if" "else" "for" "while" "return"))

; The grammar has no modules, and reads `import std;` as a declaration.
((translation_unit (declaration type: (type_identifier) @keyword.import declarator: (identifier) @module))
  (#any-of? @keyword.import "import" "module"))
