((variable_declaration (assignment_statement (variable_list name: (_) @name))) @definition.variable
  (#has-parent? @definition.variable chunk))

(function_declaration name: (_) @name) @definition.function
(function_declaration name: (method_index_expression) @name) @definition.method

; A function that is a value takes the name of what holds it.
[
  (assignment_statement (variable_list . name: (_) @name) (expression_list . value: (function_definition)))
  (field name: (_) @name value: (function_definition))
] @definition.function
