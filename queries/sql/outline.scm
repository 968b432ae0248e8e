[
  (create_table (object_reference) @name)
  (create_view (object_reference) @name)
  (create_materialized_view (object_reference) @name)
  (create_type (object_reference) @name)
] @definition.struct
(create_function (object_reference) @name . (function_arguments)) @definition.function
(create_trigger (keyword_trigger) . (object_reference) @name) @definition.event
(create_index column: (_) @name) @definition.key
(create_sequence (keyword_sequence) . (object_reference) @name) @definition.variable
(column_definition name: (_) @name) @definition.field
(cte . (identifier) @name) @definition.variable
