[(class_definition name: (_) @name) (type_definition name: (_) @name)] @definition.class
[
  (object_definition name: (_) @name)
  (package_object name: (_) @name)
  (given_definition name: (_) @name)
] @definition.object
(trait_definition name: (_) @name) @definition.interface
(enum_definition name: (_) @name) @definition.enum
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @definition.enumMember
[
  (function_definition name: (_) @name)
  (function_declaration name: (_) @name)
] @definition.function

([
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (_) @name)
  (var_declaration name: (_) @name)
] @definition.property
  (#has-parent? @definition.property compilation_unit template_body enum_body))
