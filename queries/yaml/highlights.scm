(comment) @comment

; Scalars

[(string_scalar) (double_quote_scalar) (single_quote_scalar) (block_scalar)] @string
(escape_sequence) @string.escape
(integer_scalar) @number
(float_scalar) @number.float
(boolean_scalar) @boolean
(null_scalar) @constant.builtin
(timestamp_scalar) @string.special

; Keys, whatever kind of scalar they are

(block_mapping_pair key: (flow_node (plain_scalar (_) @property)))
(block_mapping_pair key: (flow_node [(double_quote_scalar) (single_quote_scalar)] @property))
(flow_pair key: (flow_node (plain_scalar (_) @property)))
(flow_pair key: (flow_node [(double_quote_scalar) (single_quote_scalar)] @property))

((block_mapping_pair key: (flow_node (plain_scalar (string_scalar) @keyword)))
  (#eq? @keyword "<<"))

((flow_pair key: (flow_node (plain_scalar (string_scalar) @keyword)))
  (#eq? @keyword "<<"))

; Structure

[(anchor) (alias)] @label
(tag) @type
[(yaml_directive) (tag_directive) (reserved_directive)] @keyword.directive

["---" "..." "|" ">"] @punctuation.special
["," "-" ":" "?"] @punctuation.delimiter
["[" "]" "{" "}"] @punctuation.bracket

; The grammar takes the template `{{ name }}` for a mapping inside a mapping.
((flow_mapping . (flow_node (flow_mapping))) @lexer
  (#match? @lexer "^\\{\\{")
  (#set! priority 105))
