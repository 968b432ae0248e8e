[
  (function_definition) (class_definition) (if_statement) (for_statement) (while_statement) (with_statement)
  (try_statement) (match_statement) (case_clause)
] @indent @extend

[
  (argument_list) (parameters) (parenthesized_expression) (generator_expression) (subscript)
  (list) (tuple) (set) (dictionary) (list_comprehension) (set_comprehension) (dictionary_comprehension)
  (list_pattern) (tuple_pattern) (import_from_statement) (assignment) (return_statement) (assert_statement)
] @indent

[")" "]" "}"] @outdent
[
  (elif_clause "elif" @outdent) (else_clause "else" @outdent)
  (except_clause "except" @outdent) (finally_clause "finally" @outdent)
]
; optional
(except_group_clause "except*" @outdent)

; Nothing follows these in their block.
[(return_statement) (raise_statement) (break_statement) (continue_statement) (pass_statement)] @extend.prevent-once

; Items line up with the first, if that follows the bracket.
([
  (argument_list . (_) @anchor) (parameters . (_) @anchor) (parenthesized_expression . (_) @anchor)
  (generator_expression . (_) @anchor) (list . (_) @anchor) (tuple . (_) @anchor) (set . (_) @anchor)
  (dictionary . (_) @anchor) (list_comprehension . (_) @anchor) (set_comprehension . (_) @anchor)
  (dictionary_comprehension . (_) @anchor)
] @align
  (#not-match? @align "\\A.*[\\[({][ \\t]*(?:(?://|/\\*|#).*)?\\r?\\n")
  (#set! "scope" "tail"))
((import_from_statement "(" @_bracket . (_) @anchor) @align (#same-line? @_bracket @anchor) (#set! "scope" "tail"))

":" @open.last
["else" "elif" "except" "finally"] @close
