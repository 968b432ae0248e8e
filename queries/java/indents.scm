[
  (block) (class_body) (interface_body) (enum_body) (annotation_type_body) (constructor_body) (module_body)
  (switch_block) (switch_block_statement_group) (switch_rule) (array_initializer) (element_value_array_initializer)
  (annotation_argument_list)
] @indent

["}" ")"] @outdent
(switch_block_statement_group) @extend

; A statement continues two levels deeper, unless its first line opens a block.
([
  (expression_statement) (return_statement) (throw_statement) (assert_statement) (explicit_constructor_invocation)
  (variable_declarator) (formal_parameters) (resource_specification)
] @indent.always
  (#not-match? @indent.always "\\A.*\\{\\r?\\n"))
[(if_statement condition: (_) @indent.always) (while_statement condition: (_) @indent.always)]
([(throws) (superclass) (super_interfaces) (extends_interfaces)] @indent.always (#set! "scope" "all"))

; Each capture adds one level, so the second takes the same patterns again.
([
  (expression_statement) (return_statement) (throw_statement) (assert_statement) (explicit_constructor_invocation)
  (variable_declarator) (formal_parameters) (resource_specification)
] @indent.always
  (#not-match? @indent.always "\\A.*\\{\\r?\\n"))
[(if_statement condition: (_) @indent.always) (while_statement condition: (_) @indent.always)]
([(throws) (superclass) (super_interfaces) (extends_interfaces)] @indent.always (#set! "scope" "all"))

; A body without braces
([
  (if_statement consequence: (_) @indent)
  (while_statement body: (_) @indent)
  (for_statement body: (_) @indent)
  (enhanced_for_statement body: (_) @indent)
]
  (#not-kind-eq? @indent "block")
  (#set! "scope" "all"))
((if_statement alternative: (_) @indent) (#not-kind-eq? @indent "block" "if_statement") (#set! "scope" "all"))
