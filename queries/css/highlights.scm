[(comment) (js_comment)] @comment

; Punctuation

["," ":" "::" ";" "." "#"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["+" "-" "*" "/" ">" "~" "|" "=" "~=" "|=" "^=" "$=" "*="] @operator

; At-rules

[(at_keyword) "@charset" "@keyframes" "@media" "@supports"] @keyword.directive
["@import" "@namespace"] @keyword.import
(binary_query ["and" "or"] @keyword.operator)
(unary_query ["not" "only"] @keyword.operator)
(arguments "of" @keyword.operator)
[(from) (to)] @keyword
"selector" @function.call

; optional
(scope_statement "@scope" @keyword.directive)

; optional
(scope_statement "to" @keyword.operator)

[(keyframes_name) (keyword_query)] @constant
(feature_name) @property
(parenthesized_query (keyword_query) @property)

; Selectors

(tag_name) @tag
(class_name) @type
(id_name) @constant
(attribute_name) @tag.attribute
(namespace_name) @module
(namespace_selector (tag_name) @module . "|")
(nesting_selector) @character.special
(universal_selector "*" @character.special)
(pseudo_class_selector (class_name) @attribute)
(pseudo_element_selector "::" . (tag_name) @attribute)

; Declarations

(property_name) @property
(plain_value) @constant

([(property_name) (plain_value)] @variable
  (#match? @variable "^--"))

(important) @keyword.modifier
(function_name) @function.call

; Values

(string_value) @string
(string_value (escape_sequence) @string.escape)
(attribute_selector (plain_value) @string)
(color_value) @string.special
(color_value "#" @string.special)
(integer_value) @number
(float_value) @number.float
(unit) @type

; A plain value is the grammar's catch-all, also for `2n+1`, `a/b` and the pieces of an unquoted address.
((plain_value) @lexer
  (#match? @lexer "^(?:url|[-0-9]*n)$|[^-\\w]"))

; Other addresses come apart into colours, numbers and operators.
((call_expression (function_name) @_name (arguments) @lexer)
  (#any-of? @_name "url" "URL")
  (#set! priority 105))
