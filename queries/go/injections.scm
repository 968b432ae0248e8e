; Format strings. A function that takes one may have any name, so every argument with a likely placeholder counts.
((argument_list [(interpreted_string_literal) (raw_string_literal)] @injection.content)
  (#match? @injection.content "%[-+#*.0-9\\[\\]]{0,12}[cdfgpqstTvwxX]")
  (#set! injection.include-children)
  (#set! injection.language "printf"))
