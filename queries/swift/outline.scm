(class_declaration name: (_) @name) @definition.class
(protocol_declaration name: (_) @name) @definition.interface
(enum_entry name: (_) @name) @definition.enumMember

(class_declaration "struct" name: (_) @name) @definition.struct
(class_declaration "enum" name: (_) @name) @definition.enum
(class_declaration "extension" name: (_) @name) @definition.object

; The grammar puts return types in the field `name` too, so these take the node after the keyword.
[(function_declaration "func" . _ @name) (protocol_function_declaration "func" . _ @name)] @definition.function
(typealias_declaration "typealias" . (_) @name) @definition.class
(associatedtype_declaration "associatedtype" . (_) @name) @definition.class
(init_declaration "init" @name) @definition.constructor
[(deinit_declaration "deinit" @name) (subscript_declaration "subscript" @name)] @definition.method

((property_declaration name: (_) @name) @definition.property
  (#has-parent? @definition.property source_file class_body enum_class_body))
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @definition.property
