; Spans. Their marks take the span's colour.

(emphasis) @markup.italic
(strong_emphasis) @markup.strong
(code_span) @markup.raw

; The grammar pairs any two tildes or dollar signs, as in "~/a or ~/b" and "$5 or $6".
((strikethrough) @markup.strikethrough
  (#match? @markup.strikethrough "^~~"))

((latex_block) @markup.math
  (#match? @markup.math "^\\$(?:\\$|\\S(?s:.*)(?<!\\s)\\$$)"))

; Links

[(inline_link) (full_reference_link) (collapsed_reference_link) (shortcut_link) (image)] @markup.link
[(link_text) (image_description)] @markup.link.label
[(link_destination) (uri_autolink) (email_autolink)] @markup.link.url
(link_title) @string
(link_label) @label
(link_label ["[" "]"] @markup.link)

; Single characters

(backslash_escape) @string.escape
(hard_line_break "\\" @string.escape)
[(entity_reference) (numeric_character_reference)] @character.special
