; A class is no scope: it may be most of its file.
[
  (function_definition)
  (function_declaration)
  (extension_definition)
  (given_definition)
  (class_parameters)
  (lambda_expression)
  (colon_argument)
  (block)
  (indented_block)
  (case_clause)
  (for_expression)
] @local.scope

; Parameters

(parameter name: (identifier) @local.definition.parameter)
(binding name: (identifier) @local.definition.parameter)
(lambda_expression parameters: (identifier) @local.definition.parameter)
(colon_argument lambda_start: (identifier) @local.definition.parameter)

; Variables

(val_definition pattern: (identifier) @local.definition.var)
(var_definition pattern: (identifier) @local.definition.var)
(identifiers (identifier) @local.definition.var)
(enumerator . (identifier) @local.definition.var . ["<-" "="] . (_) @local.definition-value)

; In a pattern, a capitalised name is compared, and any other is bound.
([
  (case_clause pattern: (identifier) @local.definition.var)
  (case_class_pattern pattern: (identifier) @local.definition.var)
  (typed_pattern pattern: (identifier) @local.definition.var)
  (capture_pattern name: (identifier) @local.definition.var)
  (infix_pattern left: (identifier) @local.definition.var)
  (infix_pattern right: (identifier) @local.definition.var)
  (tuple_pattern (identifier) @local.definition.var)
]
  (#match? @local.definition.var "^[a-z_]"))

; References

(identifier) @local.reference

(field_expression field: (identifier) @local.ignore)
(arguments (assignment_expression left: (identifier) @local.ignore))
(infix_expression operator: (identifier) @local.ignore)
(interpolated_string_expression interpolator: (identifier) @local.ignore)
(function_definition name: (identifier) @local.ignore)
