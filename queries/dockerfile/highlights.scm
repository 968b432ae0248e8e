; Later patterns win.

; Text

[(unquoted_string) (double_quoted_string) (single_quoted_string) (json_string) (heredoc_line)] @string
(escape_sequence) @string.escape
(path) @string.special.path
[(heredoc_marker) (heredoc_end)] @label
(expose_port) @number
(stopsignal_instruction) @lexer
(maintainer_instruction) @lexer
(comment) @comment

((comment) @keyword.directive
  (#match? @keyword.directive "^# *(?i:syntax|escape|check) *="))

; A heredoc that is a script gets its colours from the shell.
((run_instruction (shell_command) @_command (heredoc_block (heredoc_line) @none))
  (#match? @_command "^(?:<<\\S+(?:\\s+(?:ba)?sh\\b.*)?|(?:ba)?sh\\b.*)\\s*$"))

; Images

(image_name) @module
[(image_tag) (image_digest)] @string.special
(image_alias) @label

; The grammar has no nodes for an option's name and value.
[(param) (mount_param)] @lexer

; Variables and labels

(variable) @variable
(arg_instruction name: (unquoted_string) @variable)
(env_pair name: (unquoted_string) @variable)
(label_pair key: (_) @property)

([(variable) @constant (arg_instruction name: (_) @constant) (env_pair name: (_) @constant)]
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; Operators and punctuation

"=" @operator
["," ":" "@"] @punctuation.delimiter
["[" "]"] @punctuation.bracket
(line_continuation) @punctuation.special
(expansion ["$" "{" "}"] @punctuation.special)

; Keywords

[
  "ADD" "ARG" "CMD" "COPY" "CROSS_BUILD" "ENTRYPOINT" "ENV" "EXPOSE" "HEALTHCHECK" "LABEL" "MAINTAINER" "RUN" "SHELL"
  "STOPSIGNAL" "USER" "VOLUME" "WORKDIR"
] @keyword

["FROM" "AS"] @keyword.import
["ONBUILD" "/tcp" "/udp"] @keyword.modifier
"NONE" @constant.builtin
