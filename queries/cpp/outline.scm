; inherits: c

(class_specifier name: (_) @name body: (_)) @definition.class

(namespace_definition name: (_) @name) @definition.namespace
(alias_declaration name: (_) @name) @definition.class
(concept_definition name: (_) @name) @definition.interface

((field_declaration
  declarator: [
    (function_declarator declarator: (_) @name)
    (_ (function_declarator declarator: (_) @name))
    (_ (_ (function_declarator declarator: (_) @name)))
  ]) @definition.method
  (#not-kind-eq? @name parenthesized_declarator))

(function_definition declarator: (operator_cast type: (_) @name)) @definition.operator
