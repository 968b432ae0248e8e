; A class is no scope: it is most of its file.
[
  (method_declaration)
  (constructor_declaration)
  (lambda_expression)
  (block)
  (switch_rule)
  (for_statement)
  (enhanced_for_statement)
  (try_with_resources_statement)
  (catch_clause)
] @local.scope

; Parameters. A record's components are fields instead.

(method_declaration parameters: (formal_parameters (formal_parameter name: (identifier) @local.definition.parameter)))
(lambda_expression parameters: (formal_parameters (formal_parameter name: (identifier) @local.definition.parameter)))

(constructor_declaration
  parameters: (formal_parameters (formal_parameter name: (identifier) @local.definition.parameter)))

(spread_parameter (variable_declarator name: (identifier) @local.definition.parameter))
(catch_formal_parameter name: (identifier) @local.definition.parameter)
(inferred_parameters (identifier) @local.definition.parameter)
(lambda_expression parameters: (identifier) @local.definition.parameter)

; Variables

(local_variable_declaration declarator: (variable_declarator name: (identifier) @local.definition.var))
(enhanced_for_statement name: (identifier) @local.definition.var)
(resource name: (identifier) @local.definition.var)
(instanceof_expression name: (identifier) @local.definition.var)
(type_pattern (identifier) @local.definition.var)
(record_pattern_component (identifier) @local.definition.var)

; References. Methods and labels have names of their own.

(identifier) @local.reference

(field_access field: (identifier) @local.ignore)
(field_declaration declarator: (variable_declarator name: (identifier) @local.ignore))
(method_declaration name: (identifier) @local.ignore)
(method_invocation name: (identifier) @local.ignore)
(method_reference "::" (identifier) @local.ignore)
(element_value_pair key: (identifier) @local.ignore)
(labeled_statement (identifier) @local.ignore)
(break_statement (identifier) @local.ignore)
(continue_statement (identifier) @local.ignore)
