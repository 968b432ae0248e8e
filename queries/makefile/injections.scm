; Make's references are named children, so they are left out and keep their colours. That would turn the `a` of
; `$(RM) a` into a command, so a line with a reference in a command's place stays with the lexer.

([(recipe_line . (shell_text) @injection.content) (shell_command) @injection.content]
  (#not-match? @injection.content "(?:^|[;&|])\\s*\\$[({]")
  (#set! injection.language "shellscript"))

; Each continuation line is a node of its own. It is parsed if it starts a command.
((recipe_line (shell_text) @_previous . (shell_text) @injection.content)
  (#match? @_previous "(?:[;&|{(]|\\b(?:then|else|do))\\s*\\\\\\s*$")
  (#not-match? @injection.content "(?:^|[;&|])\\s*\\$[({]")
  (#set! injection.language "shellscript"))
