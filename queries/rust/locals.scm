[
  (function_item)
  (function_signature_item)
  (function_type)
  (closure_expression)
  (block)
  (if_expression)
  (while_expression)
  (for_expression)
  (match_arm)
] @local.scope

; Parameters and the patterns of `match`

(parameter pattern: (identifier) @local.definition.parameter)
(closure_parameters (identifier) @local.definition.parameter)
(match_pattern . (identifier) @local.definition.var)

([
  (mut_pattern (identifier) @local.definition)
  (ref_pattern (identifier) @local.definition)
  (reference_pattern (identifier) @local.definition)
  (captured_pattern (identifier) @local.definition)
  (tuple_pattern (identifier) @local.definition)
  (slice_pattern (identifier) @local.definition)
  (tuple_struct_pattern "(" (identifier) @local.definition)
  (field_pattern [(identifier) (shorthand_field_identifier)] @local.definition)
]
  (#has-ancestor? @local.definition parameter closure_parameters match_pattern))

; In `let Some(x) = x`, the value is the outer `x`. A capitalised name or a part of a path binds nothing.

(let_declaration pattern: (identifier) @local.definition.var !value)

([
  (let_declaration
    pattern: [
      (identifier) @local.definition.var
      (_ (identifier) @local.definition.var)
      (_ (_ [(identifier) (shorthand_field_identifier)] @local.definition.var))
    ]
    value: (_) @local.definition-value)
  (let_condition
    pattern: [
      (identifier) @local.definition.var
      (_ (identifier) @local.definition.var)
      (_ (_ [(identifier) (shorthand_field_identifier)] @local.definition.var))
    ]
    value: (_) @local.definition-value)
  (for_expression
    pattern: [
      (identifier) @local.definition.var
      (_ (identifier) @local.definition.var)
      (_ (_ [(identifier) (shorthand_field_identifier)] @local.definition.var))
    ]
    value: (_) @local.definition-value)
]
  (#not-match? @local.definition.var "^[A-Z]")
  (#not-has-parent? @local.definition.var scoped_identifier scoped_type_identifier))

; References

(identifier) @local.reference

(scoped_identifier (identifier) @local.ignore)
(scoped_type_identifier (identifier) @local.ignore)
(scoped_use_list (identifier) @local.ignore)
(use_list (identifier) @local.ignore)
(function_item name: (identifier) @local.ignore)
(macro_invocation macro: (identifier) @local.ignore)
(lifetime (identifier) @local.ignore)
(label (identifier) @local.ignore)
(attribute (identifier) @local.ignore)

; Members, paths and lifetimes in a macro's arguments
(token_tree ["." "::" "'" "$"] . (identifier) @local.ignore)
(token_tree (identifier) @local.ignore . "::")
