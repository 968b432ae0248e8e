[
  (compound_statement) (field_declaration_list) (enumerator_list) (initializer_list)
  (argument_list) (parameter_list) (parenthesized_expression)
  (init_declarator) (return_statement)
] @indent
(expression_statement (assignment_expression) @indent)

["}" ")"] @outdent

; A declaration continues after its type only where a list of names does.
((declaration declarator: (_) @_first . declarator: (_)) @indent)

; Labels of a switch stand in its column, as in K&R.
(case_statement) @extend
(case_statement ["case" "default"] @outdent)
((case_statement (compound_statement) @outdent) @_label (#not-same-line? @_label @outdent))
(labeled_statement label: (_) @margin)

; A body without braces
([
  (if_statement consequence: (_) @indent)
  (while_statement body: (_) @indent)
  (for_statement body: (_) @indent)
  (do_statement body: (_) @indent)
  (else_clause (_) @indent)
]
  (#not-kind-eq? @indent "compound_statement" "if_statement" "comment")
  (#set! "scope" "all"))
(if_statement consequence: (if_statement) @indent (#set! "scope" "all"))
(for_statement body: (if_statement) @indent (#set! "scope" "all"))
(while_statement body: (if_statement) @indent (#set! "scope" "all"))

; Items line up with the first, if that follows the bracket.
([
  (argument_list . (_) @anchor)
  (parameter_list . (_) @anchor)
  (parenthesized_expression . (_) @anchor)
] @align
  (#not-match? @align "\\A.*[\\[({][ \\t]*(?:(?://|/\\*|#).*)?\\r?\\n")
  (#set! "scope" "tail"))
((for_statement "(" . _ @anchor condition: (_) @align))
((for_statement "(" . _ @anchor update: (_) @align))

["#if" "#ifdef" "#ifndef" "#elif" "#else" "#endif" "#define" "#include" (preproc_directive)] @margin
[(preproc_def) (preproc_function_def) (preproc_call)] @opaque
