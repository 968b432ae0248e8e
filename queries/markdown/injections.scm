; Nothing is combined: each paragraph, cell and fence is a layer of its own, so an edit parses only that one again.

([(inline) (pipe_table_cell)] @injection.content
  (#set! injection.language "markdown_inline"))

; A block that has run past a closing fence with trailing spaces is left to the lexer.
((fenced_code_block
  (info_string (language) @injection.language)
  (code_fence_content) @injection.content)
  (#not-match? @injection.content "(?m)^[ \\t>]*+(?:`{3,}+|~{3,}+)[ \\t]++\\r?$"))

((html_block) @injection.content
  (#set! injection.language "html"))

; Front matter, without its first and last lines.

((minus_metadata) @injection.content
  (#offset! @injection.content 1 0 -1 0)
  (#set! injection.language "yaml"))

((plus_metadata) @injection.content
  (#offset! @injection.content 1 0 -1 0)
  (#set! injection.language "toml"))
