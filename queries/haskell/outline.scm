(class name: (_) @name) @definition.interface
[(data_type name: (_) @name) (newtype name: (_) @name)] @definition.struct
[(type_family name: (_) @name) (data_family name: (_) @name)] @definition.class
; Older grammars misspell this node.
; optional
(type_synomym name: (_) @name) @definition.class
; optional
(type_synonym name: (_) @name) @definition.class

(instance name: (_) @name patterns: (_) @name) @definition.object
(data_constructor (_ name: (_) @name)) @definition.constructor
((signature name: (_) @name) @definition.method
  (#has-parent? @definition.method class_declarations))

; Each equation of a function is a symbol.
(function name: (_) @name) @definition.function
((bind name: (_) @name) @definition.function
  (#has-parent? @definition.function declarations instance_declarations))
