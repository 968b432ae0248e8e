; A class is no scope: it may be most of its file.
[
  (function_declaration)
  (anonymous_function)
  (primary_constructor)
  (secondary_constructor)
  (setter)
  (lambda_literal)
  (block)
  (for_statement)
  (when_expression)
  (catch_block)
] @local.scope

; Parameters. Those of a function type name nothing.

(function_value_parameters (parameter . (identifier) @local.definition.parameter))
(class_parameter (identifier) @local.definition.parameter . ":")
(setter (identifier) @local.definition.parameter)
(catch_block (identifier) @local.definition.parameter)
(lambda_parameters (variable_declaration (identifier) @local.definition.parameter))
(lambda_parameters (multi_variable_declaration (variable_declaration (identifier) @local.definition.parameter)))

; Variables. In `val x = x`, the value is the outer `x`.

(property_declaration (variable_declaration (identifier) @local.definition.var) "=" . (_) @local.definition-value)
(property_declaration (variable_declaration (identifier) @local.definition.var) .)
(property_declaration (variable_declaration (identifier) @local.definition.var) . (property_delegate))
(property_declaration (multi_variable_declaration (variable_declaration (identifier) @local.definition.var)))
(for_statement (variable_declaration (identifier) @local.definition.var))
(for_statement (multi_variable_declaration (variable_declaration (identifier) @local.definition.var)))
(when_subject (variable_declaration (identifier) @local.definition.var))

; References

(identifier) @local.reference

(navigation_expression ["." "?." "::"] . (identifier) @local.ignore)
(value_argument (identifier) @local.ignore . "=")
(function_declaration name: (identifier) @local.ignore)
(callable_reference (identifier) @local.ignore)
(infix_expression . (_) . (identifier) @local.ignore)
(user_type (identifier) @local.ignore)
(return_expression label: (identifier) @local.ignore)
(this_expression (identifier) @local.ignore)
