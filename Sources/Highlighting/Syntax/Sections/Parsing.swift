import Languages

/// How a worker parses one document.
package enum Parsing: Equatable, Sendable {
  case whole
  case inSections(leastBytes: Int)
  /// The lexer gives all colours, so the text is parsed only to answer questions.
  case onDemand

  /// Chooses for a language. With a `sectionBytes` of 0, no text is cut.
  package init(_ rules: ParsingRules?, of language: Language, sectionBytes: Int) {
    if rules?.isLexerEnough == true, language.isBuiltIn {
      self = .onDemand
    } else {
      self = rules?.style != nil && sectionBytes > 0 ? .inSections(leastBytes: sectionBytes) : .whole
    }
  }

  package var leastSectionBytes: Int? { if case .inSections(let bytes) = self { bytes } else { nil } }
}

extension ParsingRules {
  /// Returns a language's rules, unless the user has queries of their own for it. The rules are known to keep the
  /// colours of the built-in queries only.
  package static func inForce(for language: Language, in catalog: Catalog) -> ParsingRules? {
    guard let rules = try? ParsingRules(of: language.name) else { return nil }
    return QueryFiles.areBuiltIn(for: language.name, in: catalog) ? rules : nil
  }
}
