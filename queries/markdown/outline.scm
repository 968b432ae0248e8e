; The grammar makes sections only for headings with a `#`, so limn works out from the levels where each one ends.
([
  (section . (atx_heading (atx_h1_marker) heading_content: (_) @name))
  (setext_heading heading_content: (_) @name (setext_h1_underline))
] @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 1))

([
  (section . (atx_heading (atx_h2_marker) heading_content: (_) @name))
  (setext_heading heading_content: (_) @name (setext_h2_underline))
] @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 2))

((section . (atx_heading (atx_h3_marker) heading_content: (_) @name)) @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 3))

((section . (atx_heading (atx_h4_marker) heading_content: (_) @name)) @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 4))

((section . (atx_heading (atx_h5_marker) heading_content: (_) @name)) @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 5))

((section . (atx_heading (atx_h6_marker) heading_content: (_) @name)) @definition.string
  (#not-has-ancestor? @definition.string block_quote list_item)
  (#set! outline.level 6))
