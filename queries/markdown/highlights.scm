; Blocks only. The text inside them is markdown_inline's.

; Headings

(atx_heading (atx_h1_marker)) @markup.heading.1
(atx_heading (atx_h2_marker)) @markup.heading.2
(atx_heading (atx_h3_marker)) @markup.heading.3
(atx_heading (atx_h4_marker)) @markup.heading.4
(atx_heading (atx_h5_marker)) @markup.heading.5
(atx_heading (atx_h6_marker)) @markup.heading.6
(setext_heading (setext_h1_underline)) @markup.heading.1
(setext_heading (setext_h2_underline)) @markup.heading.2

; Lists, quotes and rules

[
  (list_marker_dot)
  (list_marker_minus)
  (list_marker_parenthesis)
  (list_marker_plus)
  (list_marker_star)
] @markup.list

(task_list_marker_checked) @markup.list.checked
(task_list_marker_unchecked) @markup.list.unchecked

(block_quote) @markup.quote
[(block_quote_marker) (thematic_break)] @punctuation.special

; What the enclosing blocks repeat on each line: a list's indentation, or a quote's marks.
((block_continuation) @punctuation.special
  (#contains? @punctuation.special ">"))

; Code. A fence that names a language is left plain, or the raw colour would show between that language's tokens.

(indented_code_block) @markup.raw.block
(fenced_code_block) @none
(fenced_code_block_delimiter) @punctuation.delimiter
(info_string (language) @label)
(code_fence_content) @markup.raw.block

((fenced_code_block
  (info_string (language) @_language)
  (code_fence_content) @none)
  (#not-match? @_language "^(?i:text|txt|plain|plaintext|none|output)\\b"))

; Tables

(pipe_table_header (pipe_table_cell) @markup.heading)
(pipe_table_header "|" @punctuation.special)
(pipe_table_row "|" @punctuation.special)
(pipe_table_delimiter_row) @punctuation.special

; Link definitions

(link_label) @label
(link_label ["[" "]"] @markup.link)
(link_reference_definition ":" @markup.link)
(link_destination) @markup.link.url
(link_title) @string

; The lines around front matter have no nodes.
[(minus_metadata) (plus_metadata)] @lexer

; The grammar misses a closing fence that has trailing spaces, and takes what follows for code.
((code_fence_content) @lexer
  (#match? @lexer "(?m)^[ \\t>]*+(?:`{3,}+|~{3,}+)[ \\t]++\\r?$")
  (#set! priority 110))
