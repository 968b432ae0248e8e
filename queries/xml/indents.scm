[(element) (doctypedecl)] @indent

(ETag) @outdent

; Attributes line up with the first, if that follows the name.
([(STag (Name) @_name . (Attribute) @anchor) (EmptyElemTag (Name) @_name . (Attribute) @anchor)] @align
  (#same-line? @_name @anchor)
  (#set! "scope" "tail"))

(STag) @open
(ETag) @close

[(CDSect) (AttValue) (PI)] @opaque
