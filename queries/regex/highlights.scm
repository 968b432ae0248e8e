; Ordinary characters are not captured, so they keep the host's colour.

["(" "(?" "(?:" "(?<" "(?P<" "(?P=" ")" "<" ">" "[" "]" ":"] @punctuation.bracket
(group_name) @label
(flags) @keyword

["|" "*" "+" "?" "=" "!" (lazy) (zero_or_more) (one_or_more) (optional)] @operator
(character_class "^" @operator)
(class_range "-" @operator)
(inline_flags_group "-" @operator)
(count_quantifier ["{" "}"] @operator)
(count_quantifier "," @punctuation.delimiter)
(decimal_digits) @number

[(start_assertion) (end_assertion) (boundary_assertion) (non_boundary_assertion)] @punctuation.special

; What stands for one character is an escape. What stands for any of a set is a wildcard.

[
  (control_escape) (control_letter_escape) (decimal_escape) (identity_escape) (unicode_character_escape) "\\k"
] @string.escape

[(any_character) (character_class_escape) (posix_character_class)] @character.special
(unicode_property_value_expression "=" @character.special)
