[
  (block) (literal_value) (field_declaration_list) (interface_type) (import_spec_list)
  (const_declaration) (var_declaration) (type_declaration)
  (argument_list) (parameter_list) (type_parameter_list) (parenthesized_expression)
  (binary_expression) (selector_expression) (call_expression)
  (assignment_statement) (short_var_declaration) (return_statement)
] @indent

; A switch indents nothing, since its labels stand in its own column.
[(expression_case) (type_case) (default_case) (communication_case)] @indent @extend

[")" "]"] @outdent
[(block "}" @outdent) (literal_value "}" @outdent) (field_declaration_list "}" @outdent) (interface_type "}" @outdent)]
(labeled_statement label: (_) @outdent)
