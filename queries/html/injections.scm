((style_element (raw_text) @injection.content)
  (#set! injection.language "css"))

; A script is JavaScript if it has no type, an empty one, or one of JavaScript's. Other types, such as templates and
; shaders, stay plain. The tag's text is matched, since a pattern cannot ask for an attribute to be absent.

((script_element (start_tag) @_tag (raw_text) @injection.content)
  (#not-match? @_tag
    "(?i)\\stype\\s*+=\\s*+(?!\"\"|''|[\"']?\\s*(?:module|\\w+/(?:x-)?(?:(?:java|ecma|j)script|babel|jsx))\\b)")
  (#set! injection.language "javascript"))

((script_element (start_tag) @_tag (raw_text) @injection.content)
  (#match? @_tag "(?i)\\stype\\s*+=\\s*+[\"']?\\s*(?:importmap|speculationrules|\\w+/(?:[-\\w.]+\\+)?json)[\\s\"';>]")
  (#set! injection.language "json"))
