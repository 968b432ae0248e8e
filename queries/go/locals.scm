; A function type and an interface's method are scopes, so that their parameters' names stay inside them.
[
  (function_declaration)
  (method_declaration)
  (func_literal)
  (function_type)
  (method_elem)
  (block)
  (if_statement)
  (for_statement)
  (expression_switch_statement)
  (type_switch_statement)
  (expression_case)
  (type_case)
  (communication_case)
  (default_case)
] @local.scope

(parameter_declaration (identifier) @local.definition.parameter)
(variadic_parameter_declaration (identifier) @local.definition.parameter)
(type_parameter_declaration (identifier) @local.definition.type)
(const_spec (identifier) @local.definition.constant)

((function_declaration name: (identifier) @local.definition.function)
  (#set! local.hoist)
  (#set! definition.function.scope "parent"))

; In `x := x`, the value is the outer `x`.

(var_spec (identifier) @local.definition.var) @local.definition-value
(short_var_declaration left: (expression_list (identifier) @local.definition.var) right: (_) @local.definition-value)
(range_clause left: (expression_list (identifier) @local.definition.var) ":=" right: (_) @local.definition-value)
(receive_statement left: (expression_list (identifier) @local.definition.var) ":=" right: (_) @local.definition-value)
(type_switch_statement alias: (expression_list (identifier) @local.definition.var) value: (_) @local.definition-value)

; References

(identifier) @local.reference

; The grammar takes some indexing for types.

((type_identifier) @local.reference
  (#has-parent? @local.reference type_instantiation_expression generic_type type_elem pointer_type)
  (#has-ancestor? @local.reference type_instantiation_expression))

((package_identifier) @local.reference
  (#has-ancestor? @local.reference type_instantiation_expression))

(type_conversion_expression type: (generic_type type: (type_identifier) @local.reference))
(type_conversion_expression type: (generic_type (type_arguments (type_elem (type_identifier) @local.reference))))
(call_expression type_arguments: (type_arguments (type_elem (type_identifier) @local.reference)))

(keyed_element key: (literal_element (identifier) @local.ignore))
