; inherits: ecma,jsx

(formal_parameters
  [
    (identifier) @local.definition.parameter
    (assignment_pattern left: (identifier) @local.definition.parameter)
    (rest_pattern (identifier) @local.definition.parameter)
  ])
