; Later patterns win.

; Text

[(text) (string) (arguments)] @string
[(shell_text) (shell_command)] @lexer
(escape) @string.escape
(comment) @comment

; After some quotes, the grammar lets a value run on over the following lines.
([(text) (string)] @lexer
  (#match? @lexer "[^\\\\\\r]\\r?\\n."))

; The grammar does not look inside a `define`. The lexer finds the references there.
(raw_text) @lexer

((makefile . (comment) @keyword.directive)
  (#match? @keyword.directive "^#! ?/"))

(ifeq_directive [(word) @string (concatenation (word) @string)])
(ifneq_directive [(word) @string (concatenation (word) @string)])
(substitution_reference [(word) @string (concatenation (word) @string)])

; Targets and files

(prerequisites [(word) @string.special.path (concatenation (word) @string.special.path)])
(pattern_list [(word) @string.special.path (concatenation (word) @string.special.path)])
(include_directive (list [(word) @string.special.path (concatenation (word) @string.special.path)]))
(paths [(word) @string.special.path (concatenation (word) @string.special.path)])
(vpath_directive (word) @string.special.path)
(archive [(word) @string.special.path (list (word) @string.special.path)])

(targets [(word) @function (concatenation (word) @function)])
(variable_assignment target_or_pattern: (list [(word) @function (concatenation (word) @function)]))

((targets (word) @function.builtin)
  (#any-of? @function.builtin
    ".DEFAULT" ".DELETE_ON_ERROR" ".EXPORT_ALL_VARIABLES" ".IGNORE" ".INTERMEDIATE" ".LOW_RESOLUTION_TIME"
    ".NOTINTERMEDIATE" ".NOTPARALLEL" ".ONESHELL" ".PHONY" ".POSIX" ".PRECIOUS" ".SECONDARY" ".SECONDEXPANSION"
    ".SILENT" ".SUFFIXES"))

; Variables

[
  (variable_assignment name: (word) @variable)
  (shell_assignment name: (word) @variable)
  (define_directive name: (word) @variable)
  (undefine_directive (word) @variable)
  (export_directive (list (word) @variable))
  (unexport_directive (list (word) @variable))
  (ifdef_directive (word) @variable)
  (ifndef_directive (word) @variable)
  (variable_reference [(word) @variable (concatenation (word) @variable)])
  (substitution_reference text: (word) @variable)
]

([
  (variable_assignment name: (word) @constant)
  (shell_assignment name: (word) @constant)
  (define_directive name: (word) @constant)
  (undefine_directive (word) @constant)
  (export_directive (list (word) @constant))
  (unexport_directive (list (word) @constant))
  (ifdef_directive (word) @constant)
  (ifndef_directive (word) @constant)
  (variable_reference [(word) @constant (concatenation (word) @constant)])
  (substitution_reference text: (word) @constant)
]
  (#match? @constant "^_*[A-Z][A-Z\\d_]+\\??$"))

([
  (variable_assignment name: (word) @variable.builtin)
  (variable_reference (word) @variable.builtin)
  (substitution_reference text: (word) @variable.builtin)
]
  (#any-of? @variable.builtin
    ".DEFAULT_GOAL" ".EXTRA_PREREQS" ".FEATURES" ".INCLUDE_DIRS" ".LIBPATTERNS" ".RECIPEPREFIX" ".SHELLFLAGS"
    ".VARIABLES" "AR" "ARFLAGS" "AS" "ASFLAGS" "CC" "CFLAGS" "CPP" "CPPFLAGS" "CURDIR" "CXX" "CXXFLAGS" "FC"
    "FFLAGS" "LDFLAGS" "LDLIBS" "LEX" "LFLAGS" "MAKE" "MAKECMDGOALS" "MAKEFILES" "MAKEFILE_LIST" "MAKEFLAGS"
    "MAKELEVEL" "MAKE_VERSION" "MFLAGS" "RM" "SHELL" "VPATH" "YACC" "YFLAGS"))

["VPATH" ".RECIPEPREFIX"] @variable.builtin

(function_call function: _ @function.builtin)
(shell_function function: _ @function.builtin)

; Operators and punctuation

["=" ":=" "::=" "?=" "+=" "!=" "|"] @operator
[":" "::" "&:" ";" ","] @punctuation.delimiter
["(" ")"] @punctuation.bracket

(recipe_line ["@" "-" "+"] @operator)
(substitution_reference ":" @operator)

(variable_reference ["$" "$$" "(" ")" "{" "}"] @punctuation.special)
(substitution_reference ["$" "$$" "(" ")" "{" "}"] @punctuation.special)
(function_call ["$" "$$" "(" ")"] @punctuation.special)
(shell_function ["$" "$$" "(" ")"] @punctuation.special)

(automatic_variable) @variable.builtin
(automatic_variable ["(" ")"] @variable.builtin)

; Keywords

"vpath" @keyword
["ifeq" "ifneq" "ifdef" "ifndef" "else" "endif"] @keyword.conditional
["define" "endef"] @keyword.directive.define
["include" "-include" "sinclude"] @keyword.import
["export" "unexport" "override" "private" "undefine"] @keyword.modifier

; The grammar takes an assignment that it cannot parse, such as one with parentheses in a function's argument, for the
; start of a rule.
((rule) @lexer
  (#match? @lexer "^[^:\\n]*:{0,3}=")
  (#set! priority 105))
