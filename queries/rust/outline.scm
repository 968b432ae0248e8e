(mod_item name: (_) @name) @definition.module
[(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.struct
(enum_item name: (_) @name) @definition.enum
(enum_variant name: (_) @name) @definition.enumMember
(trait_item name: (_) @name) @definition.interface
[(type_item name: (_) @name) (associated_type name: (_) @name)] @definition.class
(field_declaration name: (_) @name) @definition.field
(const_item name: (_) @name) @definition.constant
(static_item name: (_) @name) @definition.variable
[
  (function_item name: (_) @name)
  (function_signature_item name: (_) @name)
  (macro_definition name: (_) @name)
] @definition.function

; The name reaches from the keyword to the type, as in `impl Display for Point`.
(impl_item "impl" @name type: (_) @name) @definition.object
