; With its brackets, a macro's argument list reads as a tuple, an array or a block.
; rust_macro colours what that parse proves.
((macro_invocation (token_tree) @injection.content)
  (#set! injection.language "rust_macro")
  (#set! injection.include-children))
