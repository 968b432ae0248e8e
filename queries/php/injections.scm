; The text around the code is one page: an element may open before a PHP block and close after it.
((text) @injection.content
  (#set! injection.language "html")
  (#set! injection.combined))

; A text that has no opening tag is an excerpt of code, unless it starts with a tag as a page does.
((program . (text) @injection.content .)
  (#not-match? @injection.content "\\A\\x{FEFF}?+\\s*+<(?!<<)")
  (#set! injection.language "php-code"))
