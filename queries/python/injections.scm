; The format string before the `%` operator.
((binary_operator left: (string (string_content) @injection.content) operator: "%")
  (#set! injection.language "printf"))
