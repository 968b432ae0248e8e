; A class is no scope: it is most of its file.
[
  (method_declaration)
  (constructor_declaration)
  (operator_declaration)
  (conversion_operator_declaration)
  (indexer_declaration)
  (delegate_declaration)
  (local_function_statement)
  (lambda_expression)
  (anonymous_method_expression)
  (query_expression)
  (switch_expression_arm)
  (block)
  (for_statement)
  (foreach_statement)
  (using_statement)
  (catch_clause)
] @local.scope

; Parameters. One with `params` has no node of its own.

(parameter name: (identifier) @local.definition.parameter)
(parameter_list name: (identifier) @local.definition.parameter)
(bracketed_parameter_list name: (identifier) @local.definition.parameter)
(implicit_parameter) @local.definition.parameter
(catch_declaration name: (identifier) @local.definition.parameter)

; Variables

(variable_declarator name: (identifier) @local.definition.var)
(foreach_statement left: (identifier) @local.definition.var)
(declaration_expression name: (identifier) @local.definition.var)
(declaration_pattern name: (identifier) @local.definition.var)
(recursive_pattern name: (identifier) @local.definition.var)
(parenthesized_variable_designation name: (identifier) @local.definition.var)
(from_clause name: (identifier) @local.definition.var)
(let_clause "let" . (identifier) @local.definition.var)

; optional
(tuple_pattern name: (identifier) @local.definition.var)

; References

(identifier) @local.reference

(_ type: (identifier) @local.ignore)
(member_access_expression name: (identifier) @local.ignore)
(member_binding_expression name: (identifier) @local.ignore)
(qualified_name (identifier) @local.ignore)
(generic_name (identifier) @local.ignore)
(type_argument_list (identifier) @local.ignore)
(argument name: (identifier) @local.ignore)
(tuple_element name: (identifier) @local.ignore)
(initializer_expression (assignment_expression left: (identifier) @local.ignore))
(anonymous_object_creation_expression (identifier) @local.ignore . "=")
(with_initializer . (identifier) @local.ignore)
(subpattern (identifier) @local.ignore)
(labeled_statement (identifier) @local.ignore)
(goto_statement (identifier) @local.ignore)
