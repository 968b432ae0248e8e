[
  (anonymous_capturing_group (pattern) @block.inside)
  (named_capturing_group (pattern) @block.inside)
  (non_capturing_group (pattern) @block.inside)
] @block.around

((character_class) @block.around
  (#set! textobject.complete brackets))
