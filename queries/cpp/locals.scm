; inherits: c

[
  (lambda_expression)
  (for_range_loop)
  (if_statement)
  (while_statement)
  (switch_statement)
  (catch_clause)
  (requires_expression)
  (template_declaration)
] @local.scope

; The parameters of a method's prototype or of a function type end with it.
[(field_declaration) (friend_declaration) (type_descriptor)] @local.scope
(field_declaration_list (declaration) @local.scope)

; References and packs hold their name in no field.

(parameter_declaration
  declarator: [
    (reference_declarator (identifier) @local.definition.parameter)
    (_ declarator: (reference_declarator (identifier) @local.definition.parameter))
    (_ declarator: (parenthesized_declarator (reference_declarator (identifier) @local.definition.parameter)))
  ])

(optional_parameter_declaration
  declarator: [
    (identifier) @local.definition.parameter
    (reference_declarator (identifier) @local.definition.parameter)
    (_ declarator: (identifier) @local.definition.parameter)
    (_ declarator: (_ declarator: (identifier) @local.definition.parameter))
  ])

(variadic_declarator (identifier) @local.definition.parameter)

(declaration
  declarator: [
    (reference_declarator (identifier) @local.definition.var)
    (_ declarator: (reference_declarator (identifier) @local.definition.var))
  ])

(for_range_loop
  declarator: [
    (identifier) @local.definition.var
    (reference_declarator (identifier) @local.definition.var)
    (pointer_declarator declarator: (identifier) @local.definition.var)
  ])

(structured_binding_declarator (identifier) @local.definition.var)
(lambda_capture_initializer left: (identifier) @local.definition.var right: (_) @local.definition-value)

; The arguments of `Lock guard(mutex);` parse as types.
(compound_statement
  (declaration
    declarator: (function_declarator
      parameters: (parameter_list (parameter_declaration type: (type_identifier) @local.reference !declarator)))))

(qualified_identifier name: (identifier) @local.ignore)
