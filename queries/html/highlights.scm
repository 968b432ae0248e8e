(comment) @comment
(doctype) @keyword.directive
(entity) @character.special

[(tag_name) (erroneous_end_tag_name)] @tag

; The parser takes a stray `>` in text for a delimiter too, but only inside an ERROR node.
(start_tag ["<" ">"] @tag.delimiter)
(end_tag ["</" ">"] @tag.delimiter)
(erroneous_end_tag ["</" ">"] @tag.delimiter)
(self_closing_tag ["<" "/>"] @tag.delimiter)
(doctype ["<!" ">"] @tag.delimiter)

; Attributes

(attribute_name) @tag.attribute
(attribute "=" @operator)
[(attribute_value) (quoted_attribute_value)] @string

((attribute
  (attribute_name) @_name
  [
    (attribute_value) @string.special.url
    (quoted_attribute_value (attribute_value) @string.special.url)
  ])
  (#any-of? @_name
    "href" "src" "action" "formaction" "poster" "cite" "HREF" "SRC" "ACTION" "FORMACTION" "POSTER" "CITE"))
