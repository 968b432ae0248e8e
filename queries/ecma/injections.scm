((regex_pattern) @injection.content
  (#set! injection.language "regex"))

((comment) @injection.content
  (#match? @injection.content "^/\\*\\*[^*/]")
  (#set! injection.language "jsdoc"))

; Tagged templates. Each is parsed on its own, and as one text, because a substitution may fall inside a tag or a rule.

((call_expression
  function: (identifier) @_tag
  arguments: (template_string) @injection.content)
  (#any-of? @_tag "html" "svg")
  (#set! injection.language "html")
  (#set! injection.only-children "string_fragment"))

((call_expression
  function: (identifier) @_tag
  arguments: (template_string) @injection.content)
  (#any-of? @_tag "css" "keyframes" "createGlobalStyle")
  (#set! injection.language "css")
  (#set! injection.only-children "string_fragment"))

; styled.div`…` and styled(Button)`…`
((call_expression
  function: [(member_expression object: (identifier) @_tag) (call_expression function: (identifier) @_tag)]
  arguments: (template_string) @injection.content)
  (#eq? @_tag "styled")
  (#set! injection.language "css")
  (#set! injection.only-children "string_fragment"))

((call_expression
  function: [(identifier) @_tag (member_expression property: (property_identifier) @_tag)]
  arguments: (template_string) @injection.content)
  (#any-of? @_tag "sql" "SQL")
  (#set! injection.language "sql")
  (#set! injection.only-children "string_fragment"))
