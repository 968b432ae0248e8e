; SQL has many dialects, and the grammar knows a part of each. It also has one node type for all literals. So the lexer
; colours keywords, literals and operators, and these patterns add what only a name's place can tell.

(program) @lexer

[(comment) (marginalia)] @comment

; Words that the lexer takes for columns

[
  (keyword_action) (keyword_admin) (keyword_attribute) (keyword_cache) (keyword_comment) (keyword_connection)
  (keyword_current) (keyword_data) (keyword_fields) (keyword_first) (keyword_format) (keyword_groups) (keyword_hash)
  (keyword_header) (keyword_input) (keyword_last) (keyword_level) (keyword_lines) (keyword_location) (keyword_main)
  (keyword_metadata) (keyword_names) (keyword_new) (keyword_old) (keyword_option) (keyword_others) (keyword_owner)
  (keyword_password) (keyword_plain) (keyword_program) (keyword_range) (keyword_role) (keyword_session)
  (keyword_sort) (keyword_start) (keyword_statement) (keyword_stats) (keyword_storage) (keyword_type) (keyword_user)
  (keyword_value) (keyword_version)
] @keyword

[(keyword_image) (keyword_name) (keyword_string)] @type.builtin
(all_fields "*" @character.special)
(binary_expression "*" @operator)

; Tables, types and schemas

(object_reference name: (identifier) @type)
(object_reference schema: (identifier) @module)
(cte . (identifier) @type)
(ERROR (object_reference (identifier) @lexer))
(create_schema (identifier) @module)
(drop_schema (identifier) @module)

; Columns

(field (identifier) @variable.member)
(column (identifier) @variable.member)
(column_definition (identifier) @variable.member)
(cte argument: (identifier) @variable.member)

; Aliases, and the names of indexes and constraints

(term alias: (identifier) @variable)
(relation alias: (identifier) @variable)
(field (object_reference name: (identifier) @variable))
(all_fields (object_reference name: (identifier) @variable))
(create_index column: (identifier) @variable)
(add_constraint (identifier) @variable)
(constraint name: (identifier) @variable)

; Functions

(create_function (keyword_function) . (object_reference name: (identifier) @function))
(function_argument (identifier) @variable.parameter)
(invocation (object_reference name: (identifier) @function.call))
(dollar_quote) @punctuation.special

; The lexer knows the built-in functions in any letter case, and the words that the grammar mistakes for names.
(invocation (object_reference . name: (identifier) @lexer))

((field (identifier) @function.builtin)
  (#match? @function.builtin "^(?i:current_(?:date|role|time|timestamp|user)|localtime(?:stamp)?|session_user)$"))
