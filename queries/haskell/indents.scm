(haskell) @layout
(ERROR) @layout

; Layout gives a block the column of its first item, so later items line up with that.
[
  (function) (bind) (signature) (data_type) (newtype) (class) (instance) (import) (header)
  (alternative) (do) (case) (lambda_case) (let)
] @indent
; Older grammars misspell this node.
; optional
(type_synomym) @indent
; optional
(type_synonym) @indent
[(do) (case) (lambda_case) (class) (instance) (local_binds) (alternatives) (data_type)] @extend

([
  (do . statement: (_) @anchor)
  (alternatives . alternative: (_) @anchor)
  (local_binds . decl: (_) @anchor)
  (class_declarations . declaration: (_) @anchor)
  (instance_declarations . declaration: (_) @anchor)
] @align
  (#set! "scope" "tail"))

; Another guard or constructor is likely to follow one that starts its line.
((match "|" @anchor) @align @extend (#set! "scope" "tail"))
((data_constructors "|" @anchor . (_) .) @align @extend (#not-same-line? @align @anchor) (#set! "scope" "tail"))

["do" "of" "where" "=" "->" "let" "then" "else"] @open.last
(quasiquote) @opaque
(cpp) @margin
