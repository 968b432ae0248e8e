; inherits: ecma,jsx

; Parameters

(formal_parameters
  [
    (identifier) @variable.parameter
    (assignment_pattern left: (identifier) @variable.parameter)
    (rest_pattern (identifier) @variable.parameter)
  ])

; Destructured parameters, without and with a default

(formal_parameters
  (object_pattern
    [
      (shorthand_property_identifier_pattern) @variable.parameter
      (object_assignment_pattern left: (shorthand_property_identifier_pattern) @variable.parameter)
      (pair_pattern value: (identifier) @variable.parameter)
      (pair_pattern value: (assignment_pattern left: (identifier) @variable.parameter))
      (pair_pattern value: (object_pattern (shorthand_property_identifier_pattern) @variable.parameter))
      (rest_pattern (identifier) @variable.parameter)
    ]))

(formal_parameters
  (assignment_pattern
    left: (object_pattern
      [
        (shorthand_property_identifier_pattern) @variable.parameter
        (object_assignment_pattern left: (shorthand_property_identifier_pattern) @variable.parameter)
        (pair_pattern value: (identifier) @variable.parameter)
        (pair_pattern value: (assignment_pattern left: (identifier) @variable.parameter))
        (pair_pattern value: (object_pattern (shorthand_property_identifier_pattern) @variable.parameter))
        (rest_pattern (identifier) @variable.parameter)
      ])))

(formal_parameters
  (array_pattern
    [
      (identifier) @variable.parameter
      (assignment_pattern left: (identifier) @variable.parameter)
      (rest_pattern (identifier) @variable.parameter)
    ]))

(formal_parameters (assignment_pattern left: (array_pattern (identifier) @variable.parameter)))

; Classes

(field_definition
  property: [(property_identifier) (private_property_identifier)] @function.method
  value: [(arrow_function) (function_expression) (generator_function)])

"static get" @keyword.modifier
