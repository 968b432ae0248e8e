; The shell is given Make's references too: it takes them for substitutions, so the `a` of `$(RM) a` is an argument.
; It would take `$<` for a redirection and `$|` for a pipe, so a line with one of those stays with the lexer.

([(recipe_line . (shell_text) @injection.content) (shell_command) @injection.content]
  (#not-match? @injection.content "\\$\\(?[<|]")
  (#set! injection.include-children)
  (#set! injection.language "shellscript"))

; Each continuation line is a node of its own. It is parsed if it starts a command.
((recipe_line (shell_text) @_previous . (shell_text) @injection.content)
  (#match? @_previous "(?:[;&|{(]|\\b(?:then|else|do))\\s*\\\\\\s*$")
  (#not-match? @injection.content "\\$\\(?[<|]")
  (#set! injection.include-children)
  (#set! injection.language "shellscript"))

; The inner injection wins, which gives the references their own colours back.
([(shell_text (_) @injection.content) (shell_command (_) @injection.content)]
  (#set! injection.include-children)
  (#set! injection.language "makefile"))
