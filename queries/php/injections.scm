; The text around the code is one page: an element may open before a PHP block and close after it.
((text) @injection.content
  (#set! injection.language "html")
  (#set! injection.combined))
