; Scopes. `statements` is the inside of any pair of braces; a `guard` binds in the one around it.

[
  (function_declaration)
  (protocol_function_declaration)
  (init_declaration)
  (subscript_declaration)
  (macro_declaration)
  (lambda_literal)
  (computed_setter)
  (willset_clause)
  (didset_clause)
  (statements)
  (if_statement)
  (for_statement)
  (while_statement)
  (switch_entry)
  (catch_block)
] @local.scope

; Parameters

(parameter name: (simple_identifier) @local.definition.parameter)
(lambda_parameter name: (simple_identifier) @local.definition.parameter)
(computed_setter (simple_identifier) @local.definition.parameter)
(willset_clause (simple_identifier) @local.definition.parameter)
(didset_clause (simple_identifier) @local.definition.parameter)

; Variables. The right side of `var x = x` or `if let x = x` still means the outer name.
; A bare `if let x` defines nothing here, so an unwrapped parameter keeps its colour.

((property_declaration name: (pattern (simple_identifier) @local.definition)) @local.definition-value
  (#has-parent? @local.definition-value statements))

(if_statement bound_identifier: (simple_identifier) @local.definition . "=" . (_) @local.definition-value)
(guard_statement bound_identifier: (simple_identifier) @local.definition . "=" . (_) @local.definition-value)
(while_statement bound_identifier: (simple_identifier) @local.definition . "=" . (_) @local.definition-value)
(capture_list_item name: (simple_identifier) @local.definition value: (_) @local.definition-value)

(for_statement
  item: (pattern bound_identifier: (simple_identifier) @local.definition)
  collection: (_) @local.definition-value)

[
  (switch_pattern (pattern bound_identifier: (simple_identifier) @local.definition))
  (catch_block (pattern bound_identifier: (simple_identifier) @local.definition))
  (if_statement (pattern bound_identifier: (simple_identifier) @local.definition))
  (guard_statement (pattern bound_identifier: (simple_identifier) @local.definition))
  (while_statement (pattern bound_identifier: (simple_identifier) @local.definition))
  (pattern (pattern bound_identifier: (simple_identifier) @local.definition))
]

; A part of a pattern that is only a name, as in `let (a, b)` and `case let .some(a)`.
((pattern (pattern (simple_identifier) @local.definition) @_part)
  (#eq? @local.definition @_part))

((function_declaration name: (simple_identifier) @local.definition.function) @_function
  (#has-parent? @_function statements)
  (#set! definition.function.scope "parent"))

; References: not members, labels or the names in declarations.

(simple_identifier) @local.reference

(navigation_suffix (simple_identifier) @local.ignore)
(prefix_expression operation: "." target: (simple_identifier) @local.ignore)
(value_argument_label (simple_identifier) @local.ignore)
(call_suffix name: (simple_identifier) @local.ignore)
(parameter external_name: (simple_identifier) @local.ignore)
(tuple_expression name: (simple_identifier) @local.ignore)
(tuple_type_item (simple_identifier) @local.ignore)
(enum_entry name: (simple_identifier) @local.ignore)
(enum_type_parameters (simple_identifier) @local.ignore)
(macro_invocation (simple_identifier) @local.ignore)
(class_body (property_declaration name: (pattern (simple_identifier) @local.ignore)))
(class_body (function_declaration name: (simple_identifier) @local.ignore))
(control_transfer_statement ["break" "continue"] result: (simple_identifier) @local.ignore)
(pattern (simple_identifier) @local.ignore . ":")
(pattern "." . (simple_identifier) @local.ignore)
(if_statement "." . (simple_identifier) @local.ignore)
(guard_statement "." . (simple_identifier) @local.ignore)
(while_statement "." . (simple_identifier) @local.ignore)
