; Docker drops the continuations and comment lines before the shell sees a command, and so does this.
((shell_command) @injection.content
  (#not-match? @injection.content "^<<")
  (#set! injection.language "shellscript")
  (#set! injection.only-children "shell_fragment"))

; A heredoc is a script if it stands alone or is fed to a shell. The offset leaves out its closing line.
((run_instruction (shell_command) @_command (heredoc_block) @injection.content)
  (#match? @_command "^(?:<<\\S+(?:\\s+(?:ba)?sh\\b.*)?|(?:ba)?sh\\b.*)\\s*$")
  (#offset! @injection.content 0 1 -1 10000)
  (#set! injection.language "shellscript")
  (#set! injection.include-children))
