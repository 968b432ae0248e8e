; Each star of a return type puts the name one level deeper.
((function_definition
  declarator: [
    (function_declarator declarator: (_) @name)
    (_ (function_declarator declarator: (_) @name))
    (_ (_ (function_declarator declarator: (_) @name)))
  ]) @definition.function
  (#not-kind-eq? @name parenthesized_declarator))
(function_definition
  declarator: (function_declarator
    declarator: (parenthesized_declarator
      [(identifier) @name (pointer_declarator (function_declarator declarator: (_) @name))]))) @definition.function

; Prototypes
((declaration
  declarator: [
    (function_declarator declarator: (_) @name)
    (_ (function_declarator declarator: (_) @name))
    (_ (_ (function_declarator declarator: (_) @name)))
  ]) @definition.function
  (#not-kind-eq? @name parenthesized_declarator)
  (#not-has-ancestor? @definition.function compound_statement))

((declaration
  declarator: [
    (identifier) @name
    (_ declarator: (identifier) @name) @_declarator
    (_ declarator: (_ declarator: (identifier) @name) @_declarator)
    (_ declarator: (_ declarator: (_ declarator: (identifier) @name) @_declarator))
  ]) @definition.variable
  (#not-kind-eq? @_declarator function_declarator)
  (#not-has-ancestor? @definition.variable function_definition lambda_expression))

[(struct_specifier name: (_) @name body: (_)) (union_specifier name: (_) @name body: (_))] @definition.struct
(enum_specifier name: (_) @name body: (_)) @definition.enum
(enumerator name: (_) @name) @definition.enumMember

(field_declaration
  declarator: [
    (field_identifier) @name
    (_ (field_identifier) @name)
    (_ (_ (field_identifier) @name))
    (_ (_ (_ (field_identifier) @name)))
  ]) @definition.field

(type_definition
  declarator: [
    [(type_identifier) (primitive_type)] @name
    (_ declarator: (type_identifier) @name)
    (function_declarator declarator: (parenthesized_declarator (_ (type_identifier) @name)))
  ]) @definition.class

(preproc_def name: (_) @name) @definition.constant
(preproc_function_def name: (_) @name) @definition.function
