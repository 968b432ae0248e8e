; The grammar reads much as plain description: most inline tags, defaults, the names after some tags, and all that
; follows a tag on the same line. The lexer knows these, so it colours whatever is not certain here.
(document) @lexer

; To the grammar, even a mail address holds a tag. One with a type is real.
(tag (tag_name) @keyword (type))
(tag ["{" "}"] @punctuation.bracket)
