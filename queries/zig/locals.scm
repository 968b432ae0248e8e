[
  (function_declaration)
  (function_signature)
  (block)
  (if_statement)
  (if_expression)
  (for_statement)
  (for_expression)
  (while_statement)
  (while_expression)
  (switch_case)
  (catch_expression)
  (errdefer_statement)
] @local.scope

(parameter name: (identifier) @local.definition.parameter)
(payload (identifier) @local.definition.parameter)

; The grammar also calls an assignment a declaration.
(variable_declaration ["const" "var"] . (identifier) @local.definition.var)

(identifier) @local.reference

(field_expression member: (identifier) @local.ignore)
(container_field name: (identifier) @local.ignore)
(error_set_declaration (identifier) @local.ignore)
(error_type (identifier) @local.ignore)
(block_label (identifier) @local.ignore)
(break_label (identifier) @local.ignore)
