; JSX, for JavaScript and TSX. It comes after ecma, whose operators and names it overrides.

(jsx_opening_element ["<" ">"] @tag.delimiter)
(jsx_closing_element ["</" ">"] @tag.delimiter)
(jsx_self_closing_element ["<" "/>"] @tag.delimiter)

; Components

(jsx_opening_element
  name: [
    (identifier) @tag
    (member_expression [(identifier) (property_identifier) "."] @tag)
    (member_expression (member_expression [(identifier) (property_identifier) "."] @tag))
    (jsx_namespace_name [(identifier) ":"] @tag)
  ])

(jsx_closing_element
  name: [
    (identifier) @tag
    (member_expression [(identifier) (property_identifier) "."] @tag)
    (member_expression (member_expression [(identifier) (property_identifier) "."] @tag))
    (jsx_namespace_name [(identifier) ":"] @tag)
  ])

(jsx_self_closing_element
  name: [
    (identifier) @tag
    (member_expression [(identifier) (property_identifier) "."] @tag)
    (member_expression (member_expression [(identifier) (property_identifier) "."] @tag))
    (jsx_namespace_name [(identifier) ":"] @tag)
  ])

; A lower-case name is one of the host's own elements.
([
  (jsx_opening_element name: (identifier) @tag.builtin)
  (jsx_closing_element name: (identifier) @tag.builtin)
  (jsx_self_closing_element name: (identifier) @tag.builtin)
]
  (#match? @tag.builtin "^[a-z]"))

(jsx_attribute [(property_identifier) @tag.attribute (jsx_namespace_name [(identifier) ":"] @tag.attribute)])
(jsx_expression ["{" "}"] @punctuation.special)
(jsx_text) @none
(html_character_reference) @character.special
