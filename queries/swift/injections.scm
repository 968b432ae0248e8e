; The pattern between the delimiters of `/…/` and `#/…/#`.

((regex_literal) @injection.content
  (#match? @injection.content "^/")
  (#offset! @injection.content 0 1 0 -1)
  (#set! injection.language "regex"))

; A literal that spans lines has comments and free spacing, which an ordinary pattern lacks.
((regex_literal) @injection.content
  (#match? @injection.content "^#/[^\\r\\n]")
  (#offset! @injection.content 0 2 0 -2)
  (#set! injection.language "regex"))
