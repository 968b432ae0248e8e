/// A query file of a language. Its name is the raw value with `.scm`.
package enum QueryKind: String, CaseIterable, Sendable {
  case highlights, injections, locals
  case indents, textobjects, outline

  /// The queries that colour a text together, in the order in which their patterns are numbered.
  package static let colours: [Self] = [.highlights, .injections, .locals]
  /// The queries that each serve one kind of request, and are compiled when that is first made.
  package static let structure = allCases.filter { !colours.contains($0) }
}
