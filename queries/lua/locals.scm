; Scopes. A `repeat` is one as a whole, because its condition sees the locals of its body.

[
  (function_declaration)
  (function_definition)
  (do_statement)
  (for_statement)
  (while_statement)
  (repeat_statement)
  (elseif_statement)
  (else_statement)
] @local.scope

(if_statement consequence: (block) @local.scope)

; Definitions

(parameters (identifier) @local.definition.parameter)
(variable_declaration (variable_list name: (identifier) @local.definition))

; The right side of `local x = x` still means the outer name, and so does a loop's header.
(variable_declaration
  (assignment_statement
    (variable_list name: (identifier) @local.definition)
    (expression_list) @local.definition-value))

(for_generic_clause
  (variable_list name: (identifier) @local.definition)
  (expression_list) @local.definition-value)

(for_numeric_clause name: (identifier) @local.definition) @local.definition-value

((function_declaration "local" name: (identifier) @local.definition.function)
  (#set! definition.function.scope "parent"))

; References

(identifier) @local.reference

(dot_index_expression field: (identifier) @local.ignore)
(method_index_expression method: (identifier) @local.ignore)
(function_declaration name: (identifier) @local.ignore)
(attribute (identifier) @local.ignore)
(label_statement (identifier) @local.ignore)
(goto_statement (identifier) @local.ignore)

((field name: (identifier) @local.ignore) @_field
  (#not-match? @_field "^\\["))
