/// The token names that the built-in languages use, sorted. `docs/queries.md` says what they mean.
package let vocabulary: [String] = refinementsByFamily.flatMap { family, refinements in
  [family] + refinements.split(separator: " ").map { "\(family).\($0)" }
}.sorted()

/// The first part of each name, with what may follow it after a dot.
private let refinementsByFamily: [String: String] = [
  "variable": "builtin parameter parameter.builtin member",
  "constant": "builtin macro",
  "module": "builtin",
  "label": "",
  "string": "documentation regexp escape special special.symbol special.path special.url",
  "character": "special",
  "boolean": "",
  "number": "float",
  "type": "builtin definition",
  "attribute": "builtin",
  "property": "",
  "function": "builtin call macro method method.call",
  "constructor": "",
  "operator": "",
  "keyword": """
  coroutine function operator import type modifier repeat return debug exception conditional conditional.ternary \
  directive directive.define
  """,
  "punctuation": "delimiter bracket special",
  "comment": "documentation error warning todo note",
  "markup": """
  strong italic strikethrough underline heading heading.1 heading.2 heading.3 heading.4 heading.5 heading.6 quote \
  math link link.label link.url raw raw.block list list.checked list.unchecked
  """,
  "diff": "plus minus delta",
  "tag": "builtin attribute delimiter",
]
