; A tag in Markdown or PHP is no part of that file's outline.
([
  (element . [(start_tag (tag_name) @name) (self_closing_tag (tag_name) @name)])
  (script_element . (start_tag (tag_name) @name))
  (style_element . (start_tag (tag_name) @name))
] @definition.field
  (#set! outline.outermost))
