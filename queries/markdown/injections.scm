; Nothing is combined: each paragraph, cell and fence is a layer of its own, so an edit parses only that one again.

([(inline) (pipe_table_cell)] @injection.content
  (#set! injection.language "markdown_inline"))

(fenced_code_block
  (info_string (language) @injection.language)
  (code_fence_content) @injection.content)

((html_block) @injection.content
  (#set! injection.language "html"))

; Front matter, without its first and last lines.

((minus_metadata) @injection.content
  (#offset! @injection.content 1 0 -1 0)
  (#set! injection.language "yaml"))

((plus_metadata) @injection.content
  (#offset! @injection.content 1 0 -1 0)
  (#set! injection.language "toml"))
