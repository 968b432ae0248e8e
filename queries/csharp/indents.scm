[
  (block) (declaration_list) (enum_member_declaration_list) (accessor_list) (switch_body) (switch_section)
  (initializer_expression) (property_pattern_clause) (argument_list) (parameter_list) (bracketed_argument_list)
  (attribute_argument_list) (parenthesized_expression) (tuple_expression)
  (invocation_expression) (member_access_expression) (conditional_expression) (binary_expression)
  (variable_declarator) (assignment_expression) (return_statement) (arrow_expression_clause) (switch_expression)
  (anonymous_object_creation_expression) (query_expression)
] @indent

["}" ")" "]"] @outdent
(switch_section) @extend

([(arrow_expression_clause) (base_list) (constructor_initializer) (type_parameter_constraints_clause)] @indent
  (#set! "scope" "all"))

; A brace on a line of its own stands under the start of its statement.
([(switch_expression "{" @outdent) (anonymous_object_creation_expression "{" @outdent)])
([(lambda_expression body: (block) @outdent) (anonymous_method_expression (block) @outdent)
  (object_creation_expression (initializer_expression) @outdent)
  (array_creation_expression (initializer_expression) @outdent)
  (implicit_array_creation_expression (initializer_expression) @outdent)] @_owner
  (#not-same-line? @_owner @outdent))

; A body without braces
([
  (if_statement consequence: (_) @indent)
  (while_statement body: (_) @indent)
  (for_statement body: (_) @indent)
  (foreach_statement body: (_) @indent)
]
  (#not-kind-eq? @indent "block")
  (#set! "scope" "all"))
((if_statement alternative: (_) @indent) (#not-kind-eq? @indent "block" "if_statement") (#set! "scope" "all"))

; Newer grammars make a token of the `#` alone.
; optional
["#if" "#elif" "#else" "#endif"] @margin
; optional
[(preproc_if "#" @margin) (preproc_elif "#" @margin) (preproc_else "#" @margin)]
