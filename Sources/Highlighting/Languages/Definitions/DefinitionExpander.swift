import Resources

/// Reads the lexer part of a definition in order, and carries out its `extends` and `define` directives on the way.
///
/// A `define`, an `include` and an `extends` each multiply what they name, so a short file can stand for gigabytes.
/// The expander therefore also counts the size of all that is written out, and fails when it passes a limit.
package struct DefinitionExpander {
  package enum Item {
    /// A directive other than `define` and `extends`.
    case directive(Directive)
    /// An extended lexer starts or ends here, so the rules that follow belong to the main state.
    case returnToMain
  }

  /// One file's lexer, partly read.
  private struct OpenLexer {
    let language: String
    /// An index into the language's `lexers`. A file that extends its own language gets the next version.
    let version: Int
    var directives: Directive.Reader
  }

  /// The name of the state in which a lexer starts.
  package static let mainState = "main"
  /// The most bytes that a lexer may come to when it is written out. This bounds the memory that a definition takes.
  private static let totalByteLimit = 1 << 21
  /// The most bytes of one pattern with its placeholders written out. PCRE2 compiles nothing much larger.
  private static let patternByteLimit = 1 << 16
  /// What a line, a word or a rule counts for against `totalByteLimit`, besides its pattern.
  private static let itemBytes = 32

  private let catalog: Catalog
  /// The lexers that are being read. Each extends the next, and directives come from the last.
  private var openLexers: [OpenLexer] = []
  private var defines: [String: String] = [:]
  private var bytesWrittenOut = 0

  package init(_ language: Language, in catalog: Catalog) {
    self.catalog = catalog
    open(language, version: 0)
  }

  /// Returns the next item, or nil after the last.
  package mutating func next() throws(Problem) -> Item? {
    while let last = openLexers.indices.last {
      guard let directive = openLexers[last].directives.next() else {
        openLexers.removeLast()
        return .returnToMain
      }
      try count(bytes: Self.itemBytes * (1 + directive.words.count), for: directive)
      switch directive.name {
      case "define":
        let name = try directive.firstWord("a name", ofAtMost: 1)
        defines[name] = try pattern(of: directive)
      case "extends":
        try extend(directive)
        return .returnToMain
      default:
        return .directive(directive)
      }
    }
    return nil
  }

  /// Returns the directive's pattern with each `{{NAME}}` written out, except for `{{kept}}`.
  package mutating func pattern(of directive: Directive) throws(Problem) -> String {
    let expanded = try Placeholders.replace(in: directive.requiredPattern()) { (name) throws(Problem) in
      if name == Placeholders.keptName { return "{{\(name)}}" }
      guard let pattern = defines[name] else {
        throw directive.problem("'\(name)' is not defined above.\(suggestion(for: name, among: defines.keys))")
      }
      try count(bytes: pattern.utf8.count, for: directive)
      return "(?:\(pattern))"
    }
    guard expanded.utf8.count <= Self.patternByteLimit else { throw directive.problem("the pattern is too long") }
    return expanded
  }

  /// Returns the pattern of an `identifier` directive, which may leave it out to get the usual one.
  package mutating func identifierPattern(of directive: Directive) throws(Problem) -> String {
    directive.pattern == nil ? #"[^\W\d]\w*+"# : try pattern(of: directive)
  }

  /// Counts one rule of one state against the size limit. An included rule counts once for each state that has it.
  package mutating func countRule(pattern: String, from directive: Directive) throws(Problem) {
    try count(bytes: Self.itemBytes + pattern.utf8.count, for: directive)
  }

  private mutating func count(bytes: Int, for directive: Directive) throws(Problem) {
    bytesWrittenOut += bytes
    guard bytesWrittenOut <= Self.totalByteLimit else {
      throw directive.problem("the lexer is too large with its defines, includes and extends written out")
    }
  }

  private mutating func extend(_ directive: Directive) throws(Problem) {
    let name = try directive.firstWord("a language", ofAtMost: 1)
    guard let base = try catalog.definition(name) else { throw directive.problem("there is no language '\(name)'") }
    var version = 0
    if let current = openLexers.last, current.language == name { version = current.version + 1 }
    if version >= base.lexers.count, base.installed?.language.scopeName != nil {
      throw directive.problem("'\(name)' is coloured by a TextMate grammar, which a lexer cannot extend")
    }
    guard !openLexers.contains(where: { $0.language == name && $0.version == version }) else {
      let cycle = (openLexers.map(\.language) + [name]).joined(separator: " → ")
      throw directive.problem("languages extend each other in a cycle: \(cycle)")
    }
    open(base, version: version)
  }

  private mutating func open(_ language: Language, version: Int) {
    guard version < language.lexers.count else { return }
    openLexers.append(OpenLexer(language: language.name, version: version, directives: language.lexers[version]))
  }
}
