[
  (class) (singleton_class) (module) (method) (singleton_method) (block) (do_block) (begin)
  (if) (unless) (while) (until) (for)
  (hash) (array) (argument_list) (method_parameters) (parenthesized_statements) (string_array) (symbol_array)
  (call) (binary) (conditional) (assignment) (operator_assignment)
] @indent

; A `case` indents nothing, since its labels stand in its own column.
[(when) (in_clause)] @indent @extend
[(case (else) @indent @extend) (case_match (else) @indent @extend)]

["}" "]" ")" "elsif" "ensure"] @outdent
(rescue "rescue" @outdent)
("end" @outdent (#not-has-parent? @outdent "case" "case_match"))
([(if (else "else" @outdent)) (elsif (else "else" @outdent)) (unless (else "else" @outdent))
  (begin (else "else" @outdent)) (body_statement (else "else" @outdent))])

; Items line up with the first, if that follows the bracket and the line opens no block.
([(argument_list "(" . (_) @anchor) (method_parameters "(" . (_) @anchor) (array . (_) @anchor) (hash . (_) @anchor)] @align
  (#match? @align "\\A.+,\\r?\\n")
  (#set! "scope" "tail"))

["def" "class" "module" "do" "begin" "case" "when" "else" "elsif" "ensure"] @open
(["if" "unless" "while" "until" "for" "rescue"] @open
  (#not-has-parent? @open "if_modifier" "unless_modifier" "while_modifier" "until_modifier" "rescue_modifier"))
["end" "else" "elsif" "when" "rescue" "ensure"] @close

[(heredoc_body) (regex)] @opaque
