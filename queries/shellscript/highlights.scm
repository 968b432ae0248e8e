; Later patterns win. A bare word is plain text unless its place says more.

; Literals

[(string) (raw_string) (ansi_c_string) (translated_string)] @string
[(heredoc_start) (heredoc_end)] @label
[(number) (file_descriptor)] @number
[(regex) (extglob_pattern)] @string.regexp
[(command_substitution) (arithmetic_expansion) (expansion)] @none

(variable_assignment value: [(word) @string (concatenation (word) @string)])
(expansion [(word) @string (concatenation (word) @string)])
(case_item value: [(word) @string.regexp (concatenation (word) @string.regexp)])

; `$"…"` as an argument
(command "$" @string)

; The grammar has no nodes for escapes, or for the variables in a pattern. The lexer finds them.
([(ansi_c_string) (string_content)] @lexer
  (#contains? @lexer "\\"))

((expansion (regex) @lexer)
  (#contains? @lexer "$"))

; The grammar misses some of the expansions in a heredoc, and the end of one whose delimiter is on the next line.
(heredoc_body) @lexer

((heredoc_start) @lexer
  (#match? @lexer "^\\\\\\s"))

; The grammar takes some of a test's patterns for plain words.
((binary_expression right: (word) @lexer)
  (#match? @lexer "[*?]"))

(comment) @comment

; The grammar takes zsh's glob flags, as in `(#i)`, for a comment.
((comment) @lexer
  (#match? @lexer "^#[^\\s()]*\\)"))

((program . (comment) @keyword.directive)
  (#match? @keyword.directive "^#! ?/"))

; Variables. In arithmetic, the grammar takes some names for words.

(variable_name) @variable
(subscript index: (word) @lexer)
(postfix_expression (word) @variable)
(c_style_for_statement [(binary_expression (word) @variable) (unary_expression (word) @variable)])

((variable_name) @constant
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

((variable_name) @variable.builtin
  (#any-of? @variable.builtin
    "BASH" "BASHOPTS" "BASHPID" "BASH_ARGC" "BASH_ARGV" "BASH_COMMAND" "BASH_ENV" "BASH_LINENO" "BASH_REMATCH"
    "BASH_SOURCE" "BASH_SUBSHELL" "BASH_VERSINFO" "BASH_VERSION" "CDPATH" "COLUMNS" "COMPREPLY" "COMP_CWORD"
    "COMP_LINE" "COMP_POINT" "COMP_WORDS" "EPOCHREALTIME" "EPOCHSECONDS" "EUID" "FUNCNAME" "HISTFILE" "HISTSIZE"
    "HOME" "HOSTNAME" "IFS" "LINENO" "LINES" "OLDPWD" "OPTARG" "OPTERR" "OPTIND" "OSTYPE" "PATH" "PIPESTATUS" "PPID"
    "PROMPT_COMMAND" "PS1" "PS2" "PS3" "PS4" "PWD" "RANDOM" "REPLY" "SECONDS" "SHELL" "SHELLOPTS" "SHLVL" "TMPDIR"
    "UID" "USER" "ZSH_VERSION"))

(special_variable_name) @variable.builtin

((variable_name) @number
  (#match? @number "^\\d"))

([(simple_expansion (variable_name) @variable.parameter) (expansion (variable_name) @variable.parameter)]
  (#match? @variable.parameter "^[1-9]"))

([(simple_expansion (variable_name) @variable.builtin) (expansion (variable_name) @variable.builtin)]
  (#any-of? @variable.builtin "0" "_"))

; Commands

(function_definition name: (word) @function)
(command_name [(word) @function.call (concatenation . (word) @function.call)])

((command_name (word) @function.builtin)
  (#any-of? @function.builtin
    ":" "alias" "autoload" "bg" "bind" "bindkey" "builtin" "caller" "cd" "command" "compgen" "complete" "compopt"
    "coproc" "dirs" "disown" "echo" "emulate" "enable" "eval" "exec" "fc" "fg" "getopts" "hash" "help" "history"
    "jobs" "kill" "let" "logout" "mapfile" "popd" "print" "printf" "pushd" "pwd" "read" "readarray" "set" "setopt"
    "shift" "shopt" "suspend" "test" "times" "trap" "type" "ulimit" "umask" "unalias" "unsetopt" "wait" "whence"
    "zle" "zmodload" "zstyle"))

["unset" "unsetenv"] @function.builtin

((command_name (word) @boolean) (#any-of? @boolean "true" "false"))
((command_name (word) @keyword) (#eq? @keyword "time"))
((command_name (word) @keyword.import) (#any-of? @keyword.import "source" "."))
((command_name (word) @keyword.return) (#any-of? @keyword.return "return" "exit"))

; In a fragment, such as one line of a Make recipe, the grammar takes a stray `done` or `fi` for a command.
((command_name (word) @keyword.repeat) (#any-of? @keyword.repeat "break" "continue" "do" "done"))
((command_name (word) @keyword.conditional) (#any-of? @keyword.conditional "then" "elif" "else" "fi" "esac"))

(file_redirect . destination: (word) @string.special.path)
(file_redirect (file_descriptor) . destination: (word) @string.special.path)

; Options
([
  (command argument: [(word) @variable.parameter (concatenation . (word) @variable.parameter)])
  (declaration_command (word) @variable.parameter)
  (unset_command (word) @variable.parameter)
  (array (word) @variable.parameter)
]
  (#match? @variable.parameter "^-."))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "**" "++" "--" "&" "|" "^" "~" "!" "&&" "||" "|&" "?" ":" ".."
  "=" "+=" "-=" "*=" "/=" "%=" "**=" "&=" "|=" "^=" "<<=" ">>=" "==" "!=" "=~" "<=" ">=" "-a" "-o"
  "<" ">" "<<" ">>" "<<-" "<<<" "<&" ">&" "<&-" ">&-" "&>" "&>>" ">|"
  (test_operator)
] @operator

["," ";" ";;" ";&" ";;&"] @punctuation.delimiter
["(" ")" "((" "))" "[" "]" "[[" "]]" "{" "}"] @punctuation.bracket

(expansion operator: _ @operator)
(simple_expansion "$" @punctuation.special)
(expansion ["${" "}"] @punctuation.special)
(command_substitution ["$(" ")" "`" "$`"] @punctuation.special)
(process_substitution ["<(" ">(" ")"] @punctuation.special)
(arithmetic_expansion ["$((" "))" "$[" "]"] @punctuation.special)

; Older grammars take the command `(( … ))` for an expansion.
(command_name (arithmetic_expansion "))" @punctuation.bracket))

; Keywords

["if" "then" "elif" "else" "fi" "case" "in" "esac"] @keyword.conditional
["for" "select" "while" "until" "do" "done"] @keyword.repeat
["declare" "export" "local" "readonly" "typeset"] @keyword.modifier
"function" @keyword.function

(for_statement "in" @keyword.repeat)
(ERROR "in" @lexer)
