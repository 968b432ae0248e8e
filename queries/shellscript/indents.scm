[
  (compound_statement) (subshell) (do_group) (if_statement) (case_statement) (case_item) (array)
  (command_substitution) (process_substitution) (test_command)
  (command) (declaration_command)
] @indent

; The later commands of a list or a pipeline stand one level deeper.
([(list ["&&" "||"] . (_) @indent) (pipeline ["|" "|&"] . (_) @indent)] (#set! "scope" "all"))

([(list ["&&" "||"] @indent) (pipeline ["|" "|&"] @indent)] (#set! "scope" "all"))

(case_item) @extend
[";;" ";&" ";;&"] @extend.prevent-once

["fi" "done" "esac" "then" "else" "elif"] @outdent
[(compound_statement "}" @outdent) (subshell ")" @outdent) (array ")" @outdent) (command_substitution ")" @outdent)]

["then" "else" "do" "case"] @open
["fi" "done" "esac" "else" "elif"] @close

([(heredoc_body) (heredoc_end)] @opaque (#set! "scope" "all"))
