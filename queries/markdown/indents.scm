; Indentation gives Markdown its structure, so a line of prose is left alone. A new line follows the one above.
(document) @loose

([
  (inline) (atx_heading) (setext_heading) (thematic_break) (pipe_table) (block_quote) (indented_code_block)
  (link_reference_definition) (html_block) (fenced_code_block_delimiter) (block_continuation)
  (list_marker_minus) (list_marker_plus) (list_marker_star) (list_marker_dot) (list_marker_parenthesis)
] @opaque
  (#set! "scope" "all"))
