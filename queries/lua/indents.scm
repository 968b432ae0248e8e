[
  (function_declaration) (function_definition) (do_statement) (while_statement) (repeat_statement) (for_statement)
  (if_statement) (table_constructor) (arguments) (parameters) (parenthesized_expression)
  (assignment_statement) (return_statement)
] @indent

["end" "until" "else" "elseif" "}" ")"] @outdent
[(if_statement "then" @outdent) (elseif_statement "then" @outdent) (while_statement "do" @outdent)]

["function" "then" "do" "repeat" "else"] @open
["end" "until" "else" "elseif"] @close
