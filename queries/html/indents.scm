; An element that has no end tag, such as `<br>`, holds nothing.
[(element (end_tag)) (script_element) (style_element) (start_tag) (self_closing_tag)] @indent

(end_tag) @outdent
[(start_tag ">" @outdent) (self_closing_tag "/>" @outdent)]

((start_tag (tag_name) @_name) @open
  (#not-match? @_name "^(?i:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$"))
(end_tag) @close

(quoted_attribute_value) @opaque
((element . (start_tag (tag_name) @_name)) @opaque (#match? @_name "^(?i:pre|textarea)$"))
