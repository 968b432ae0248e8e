(string) @string
(pair key: (string) @property)
(escape_sequence) @string.escape

; The grammar leaves the four digits of `\u00e9` out of the escape; the lexer does not.
((string_content) @lexer
  (#match? @lexer "^[0-9a-fA-F]{4}"))

(number) @number

((number) @number.float
  (#match? @number.float "[.eE]"))

[(true) (false)] @boolean
(null) @constant.builtin
(comment) @comment

["," ":"] @punctuation.delimiter
["[" "]" "{" "}"] @punctuation.bracket
