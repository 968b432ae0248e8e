(Comment) @comment

; Elements

["<" "</" ">" "/>" "<?" "?>" "<!"] @tag.delimiter
(STag (Name) @tag)
(ETag (Name) @tag)
(EmptyElemTag (Name) @tag)
(Attribute (Name) @tag.attribute)
"=" @operator
[(AttValue) (PseudoAttValue) (EntityValue) (SystemLiteral) (PubidLiteral)] @string
[(EntityRef) (CharRef) (PEReference)] @character.special

(CDSect) @keyword.directive
(CData) @markup.raw

; Processing instructions

["xml" "xml-model" "xml-stylesheet" (PITarget)] @keyword.directive
(PseudoAtt (Name) @tag.attribute)
(XMLDecl ["version" "encoding" "standalone"] @tag.attribute)
(XMLDecl ["\"" "'" "yes" "no" (VersionNum) (EncName)] @string)

; Document types

["DOCTYPE" "ELEMENT" "ATTLIST" "ENTITY"] @keyword.directive
(NotationDecl "NOTATION" @keyword.directive)
["PUBLIC" "SYSTEM" "NDATA"] @keyword
["#REQUIRED" "#IMPLIED" "#FIXED"] @keyword.modifier
["ANY" "EMPTY" "#PCDATA" (StringType) (TokenizedType)] @type.builtin
(NotationType "NOTATION" @type.builtin)

(doctypedecl (Name) @tag)
(elementdecl (Name) @tag)
(AttlistDecl (Name) @tag)
(Mixed (Name) @tag)
(children (Name) @tag)
(AttDef (Name) @tag.attribute)
(Nmtoken) @constant
(GEDecl (Name) @constant)
(PEDecl (Name) @constant)
(NotationDecl (Name) @type)
(NotationType (Name) @type)
(NDataDecl (Name) @type)

["*" "+" "?" "|"] @operator
(PEDecl "%" @operator)
"," @punctuation.delimiter
["(" ")"] @punctuation.bracket
(doctypedecl ["[" "]"] @punctuation.bracket)

; The grammar fails on processing instructions that have data, and then mistakes their pieces for a document type's.
((ERROR) @lexer
  (#set! priority 105))
