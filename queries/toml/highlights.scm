(comment) @comment

; A header's key names a table. Dotted keys nest to any depth, so keys start as that, and a pair takes its own back.

[(bare_key) (quoted_key)] @type

([(bare_key) (quoted_key)] @property
  (#has-ancestor? @property pair))

; Values

(string) @string
(string (escape_sequence) @string.escape)
(integer) @number
(float) @number.float
(boolean) @boolean
[(local_date) (local_time) (local_date_time) (offset_date_time)] @string.special

"=" @operator
["." ","] @punctuation.delimiter
["[" "]" "[[" "]]" "{" "}"] @punctuation.bracket
