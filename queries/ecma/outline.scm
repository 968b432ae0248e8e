((variable_declarator name: (identifier) @name) @definition.variable
  (#not-has-ancestor? @definition.variable statement_block for_statement))

[(class_declaration name: (_) @name) (class name: (_) @name)] @definition.class
[
  (function_declaration name: (_) @name)
  (generator_function_declaration name: (_) @name)
] @definition.function
(method_definition name: (_) @name) @definition.method

((method_definition name: (_) @name) @definition.constructor
  (#eq? @name "constructor"))

; A function that is a value takes the name of what holds it.
[
  (variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)])
  (assignment_expression left: (_) @name right: [(arrow_function) (function_expression) (generator_function)])
] @definition.function
(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)]) @definition.method
((function_expression name: (_) @name) @definition.function
  (#not-has-parent? @definition.function variable_declarator assignment_expression pair))
