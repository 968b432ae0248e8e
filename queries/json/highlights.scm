(string) @string
(pair key: (string) @property)
(escape_sequence) @string.escape

; The grammar leaves the four digits out of the escape.
((escape_sequence) @string.escape
  (#eq? @string.escape "\\u")
  (#offset! @string.escape 0 0 0 4))

(number) @number

((number) @number.float
  (#match? @number.float "[.eE]"))

[(true) (false)] @boolean
(null) @constant.builtin
(comment) @comment

["," ":"] @punctuation.delimiter
["[" "]" "{" "}"] @punctuation.bracket
