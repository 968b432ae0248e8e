; The offsets leave out the delimiters. A regex with interpolation is no whole pattern, and one with the `x` option has
; comments that the `regex` language does not know, so those keep Ruby's colours.

((regex) @injection.content
  (#match? @injection.content "^/(?!.*#\\{).*/$")
  (#offset! @injection.content 0 1 0 -1)
  (#set! injection.language "regex")
  (#set! injection.include-children))

((regex) @injection.content
  (#match? @injection.content "^/(?!.*#\\{).*/[imounse]$")
  (#offset! @injection.content 0 1 0 -2)
  (#set! injection.language "regex")
  (#set! injection.include-children))

((regex) @injection.content
  (#match? @injection.content "^/(?!.*#\\{).*/[imounse]{2}$")
  (#offset! @injection.content 0 1 0 -3)
  (#set! injection.language "regex")
  (#set! injection.include-children))

((regex) @injection.content
  (#match? @injection.content "^%r(?!.*#\\{).*\\W$")
  (#offset! @injection.content 0 3 0 -1)
  (#set! injection.language "regex")
  (#set! injection.include-children))

((regex) @injection.content
  (#match? @injection.content "^%r(?!.*#\\{).*\\W[imounse]$")
  (#offset! @injection.content 0 3 0 -2)
  (#set! injection.language "regex")
  (#set! injection.include-children))
