; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

[(identifier) (global_variable)] @variable
[(instance_variable) (class_variable)] @variable.member
(constant) @type
(self) @variable.builtin

((constant) @constant
  (#match? @constant "^[A-Z][A-Z\\d_]+$"))

((constant) @constant.builtin
  (#any-of? @constant.builtin
    "ARGF" "ARGV" "DATA" "ENV" "RUBY_ENGINE" "RUBY_PLATFORM" "RUBY_VERSION" "STDERR" "STDIN" "STDOUT"))

((global_variable) @variable.builtin
  (#match? @variable.builtin "^\\$(?:[\\W\\d]|(?:_|std(?:in|out|err)|LOAD_PATH|PROGRAM_NAME|VERBOSE|DEBUG)$)"))

; Calls

(call method: [(identifier) (constant)] @function.call)

((identifier) @function.builtin
  (#any-of? @function.builtin
    "abort" "alias_method" "at_exit" "attr" "attr_accessor" "attr_reader" "attr_writer" "autoload" "binding"
    "block_given?" "caller" "catch" "define_method" "eval" "exit" "format" "gets" "lambda" "loop" "p" "pp" "print"
    "printf" "private_constant" "proc" "putc" "puts" "rand" "sleep" "sprintf" "system" "warn")
  (#is-not? local))

((identifier) @constant.builtin
  (#any-of? @constant.builtin
    "__FILE__" "__LINE__" "__ENCODING__" "__dir__" "__method__"))

; Methods that read as keywords

((call method: (identifier) @keyword.import)
  (#any-of? @keyword.import
    "require" "require_relative" "load" "include" "extend" "prepend" "using"))

((identifier) @keyword.modifier
  (#any-of? @keyword.modifier
    "private" "protected" "public" "module_function" "private_class_method" "public_class_method")
  (#is-not? local))

((identifier) @keyword.exception
  (#any-of? @keyword.exception "raise" "fail" "throw")
  (#is-not? local))

; With a receiver, they are ordinary methods.
(call receiver: (_) method: [(identifier) (constant)] @function.method.call)

((call receiver: (_) method: (identifier) @constructor)
  (#eq? @constructor "new"))

(super) @function.builtin

; Definitions

(method name: [(identifier) (constant)] @function.method)
(singleton_method name: [(identifier) (constant)] @function.method)
(alias (identifier) @function.method)
(undef (identifier) @function.method)
(class name: (constant) @type)
(module name: (constant) @type)

((method name: (identifier) @constructor)
  (#eq? @constructor "initialize"))

; Parameters

(method_parameters (identifier) @variable.parameter)
(lambda_parameters (identifier) @variable.parameter)
(block_parameters (identifier) @variable.parameter)
(destructured_parameter (identifier) @variable.parameter)
(optional_parameter name: (identifier) @variable.parameter)
(keyword_parameter name: (identifier) @variable.parameter)
(splat_parameter (identifier) @variable.parameter)
(hash_splat_parameter (identifier) @variable.parameter)
(block_parameter (identifier) @variable.parameter)
(block_parameters locals: (identifier) @variable)

; Literals

[(nil) (file) (line) (encoding)] @constant.builtin
[(true) (false)] @boolean
[(integer) (rational) (complex)] @number
(float) @number.float
(character) @character

[(string) (subshell) (string_array) (heredoc_body)] @string
[(simple_symbol) (delimited_symbol) (hash_key_symbol) (symbol_array)] @string.special.symbol
(pair key: (string) @string.special.symbol . ":")
(regex) @string.regexp
[(heredoc_beginning) (heredoc_end)] @label
(escape_sequence) @string.escape
(interpolation) @none

; The grammar takes `list<<item` for a heredoc, which then has no end.
((heredoc_body (heredoc_end) @_end) @lexer
  (#eq? @_end "")
  (#set! priority 105))

((call method: (identifier) @variable arguments: (argument_list . (heredoc_beginning))) @_call
  (#match? @_call "^(?!print|puts)\\w+<<[^-~]"))

((heredoc_beginning) @lexer
  (#match? @lexer "^<<[^-~]"))

; The short form, "#@name", has no node for its `#`.
((interpolation) @punctuation.special
  (#not-contains? @punctuation.special "{"))

[(comment) (uninterpreted)] @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^=begin"))

((program . (comment) @keyword.directive)
  (#match? @keyword.directive "^#! ?/"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "**" "&" "|" "^" "~" "<<" ">>" "&&" "||" "!" ".." "..." "=>"
  "=" "+=" "-=" "*=" "/=" "%=" "**=" "&=" "|=" "^=" "<<=" ">>=" "&&=" "||="
  "==" "===" "!=" "=~" "!~" "<" "<=" ">" ">=" "<=>"
] @operator

["." "&." "::" "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket

(block_parameters "|" @punctuation.bracket)
(interpolation ["#{" "}"] @punctuation.special)

; These tokens are spelled like the ones above, but are part of a literal or a name.
(regex "/" @string.regexp)
(string_array ")" @string)
(symbol_array ")" @string.special.symbol)
(setter _ @function.method)
(operator _ @function.method)

; Keywords

["alias" "undef" "begin" "do" "end" "BEGIN" "END"] @keyword
["if" "elsif" "else" "unless" "case" "when" "then" "in"] @keyword.conditional
["rescue" "ensure" "retry"] @keyword.exception
["def" "->"] @keyword.function
["and" "or" "not" "defined?"] @keyword.operator
["for" "while" "until" "break" "next" "redo"] @keyword.repeat
["return" "yield"] @keyword.return
["class" "module"] @keyword.type

(conditional ["?" ":"] @keyword.conditional.ternary)
(in "in" @keyword.repeat)

; An `end` has the colour of the word that it closes.
(do ["do" "end"] @keyword.repeat)
[(if "end" @keyword.conditional) (unless "end" @keyword.conditional)]
[(case "end" @keyword.conditional) (case_match "end" @keyword.conditional)]
[(method "end" @keyword.function) (singleton_method "end" @keyword.function)]
[(class "end" @keyword.type) (singleton_class "end" @keyword.type) (module "end" @keyword.type)]
