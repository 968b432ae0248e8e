[(function_definition) (method_declaration) (anonymous_function) (arrow_function)] @local.scope

; Only parameters are definitions. Assigning to one makes no new variable, and a closure's `use` passes it on.

(simple_parameter name: (variable_name) @local.definition.parameter)
(variadic_parameter name: (variable_name) @local.definition.parameter)

(property_promotion_parameter
  name: [(variable_name) @local.definition.parameter (by_ref (variable_name) @local.definition.parameter)])

; References

(variable_name) @local.reference

(scoped_property_access_expression name: (variable_name) @local.ignore)
(property_element name: (variable_name) @local.ignore)
