; Format strings. A function that takes one may have any name, so every argument with a likely placeholder counts.
([
  (argument_list (string_literal (string_content) @injection.content))
  (argument_list (concatenated_string (string_literal (string_content) @injection.content)))
]
  (#match? @injection.content "%[-+#$*.0-9]{0,12}[hlLjzt]{0,2}[cdfgipsuxX]")
  (#set! injection.language "printf"))
