; inherits: ecma

; A signature has no body, but its parameters' names must stay inside it.
[
  (function_signature)
  (method_signature)
  (abstract_method_signature)
  (call_signature)
  (construct_signature)
  (function_type)
  (constructor_type)
] @local.scope

(required_parameter
  pattern: [(identifier) @local.definition.parameter (rest_pattern (identifier) @local.definition.parameter)])

(optional_parameter pattern: (identifier) @local.definition.parameter)

(required_parameter name: (identifier) @local.ignore)
(optional_parameter name: (identifier) @local.ignore)
(index_signature name: (identifier) @local.ignore)
(nested_type_identifier module: (identifier) @local.ignore)
