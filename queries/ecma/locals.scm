[
  (function_declaration)
  (function_expression)
  (generator_function_declaration)
  (generator_function)
  (arrow_function)
  (method_definition)
  (statement_block)
  (switch_body)
  (for_statement)
  (for_in_statement)
  (catch_clause)
] @local.scope

(arrow_function parameter: (identifier) @local.definition.parameter)

; A declaration hides outer names in all of its block, even before it is reached.

([
  (variable_declarator name: (identifier) @local.definition.var)
  (catch_clause parameter: (identifier) @local.definition.var)
  (class_declaration name: (_) @local.definition.type)
]
  (#set! local.hoist))

(for_in_statement kind: _ left: (identifier) @local.definition.var)

([
  (function_declaration name: (identifier) @local.definition.function)
  (generator_function_declaration name: (identifier) @local.definition.function)
]
  (#set! local.hoist)
  (#set! definition.function.scope "parent"))

([
  (import_clause (identifier) @local.definition.import)
  (namespace_import (identifier) @local.definition.import)
  (import_specifier name: (identifier) @local.definition.import !alias)
  (import_specifier alias: (identifier) @local.definition.import)
]
  (#set! local.hoist))

; Destructuring, in declarations and parameters alike. `[a, b] = [b, a]` declares nothing.

([
  (object_pattern
    [
      (shorthand_property_identifier_pattern) @local.definition
      (object_assignment_pattern left: (shorthand_property_identifier_pattern) @local.definition)
      (pair_pattern value: (identifier) @local.definition)
      (pair_pattern value: (assignment_pattern left: (identifier) @local.definition))
      (rest_pattern (identifier) @local.definition)
    ])
  (array_pattern
    [
      (identifier) @local.definition
      (assignment_pattern left: (identifier) @local.definition)
      (rest_pattern (identifier) @local.definition)
    ])
] @_pattern
  (#not-has-parent? @_pattern assignment_expression))

[(identifier) (shorthand_property_identifier)] @local.reference

(new_expression constructor: (identifier) @local.ignore)
