; `<label>` is a tag even where a parameter has that name.
(jsx_opening_element name: [(identifier) @local.ignore (member_expression (identifier) @local.ignore)])
(jsx_closing_element name: [(identifier) @local.ignore (member_expression (identifier) @local.ignore)])
(jsx_self_closing_element name: [(identifier) @local.ignore (member_expression (identifier) @local.ignore)])
(jsx_namespace_name (identifier) @local.ignore)
