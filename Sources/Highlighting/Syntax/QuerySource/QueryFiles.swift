import Languages
import Resources
import Text

/// One query of one language, with what it inherits and extends.
struct QueryFiles {
  private(set) var patterns: [QueryPattern] = []
  private(set) var precedence: Precedence
  /// Why patterns that are lenient were left out.
  private(set) var leftOut: [Problem] = []
  /// Notes on regexes that may not mean what their writer thought.
  private(set) var doubts: [Problem] = []
  private let adoption: Adoption?
  private let kind: String
  private let catalog: Catalog
  /// The paths of the files that have been read, each of which counts once.
  private var included: Set<String> = []

  init(_ kind: String, of language: String, in catalog: Catalog) throws(Problem) {
    self.kind = kind
    self.catalog = catalog
    adoption = catalog.adoption(of: language)
    precedence = .last
    try add(catalog.queries(kind, of: language)[...], via: [language])
  }

  /// Whether all that colours a language's trees is built in. This reads only the first lines of each file.
  static func areBuiltIn(for language: String, in catalog: Catalog) -> Bool {
    func isBuiltIn(_ kind: QueryKind, of name: String) -> Bool {
      guard let versions = try? catalog.queries(kind.rawValue, of: name) else { return false }
      guard let file = versions.first else { return true }
      let inherited = header(of: file).filter { $0.words.first == "inherits" }.flatMap { $0.words.dropFirst() }
      return file.isBuiltIn && inherited.allSatisfy { isBuiltIn(kind, of: $0) }
    }
    return QueryKind.colours.allSatisfy { isBuiltIn($0, of: language) }
  }

  /// Adds the first of a file's `versions`, each of which hides or extends the next. `path` lists the languages that
  /// inherit on the way to this one.
  private mutating func add(_ versions: ArraySlice<SourceFile>, via path: [String]) throws(Problem) {
    guard let file = versions.first, included.insert(file.path).inserted else { return }
    var stated: Precedence?
    var extends = false
    var dialect = file.isBuiltIn ? Dialect.limn : .unstated
    for (line, words) in Self.header(of: file) {
      switch words.first {
      case "extends" where words.count == 1:
        extends = true
        try add(versions.dropFirst(), via: path)
      case "precedence" where words.count == 2:
        stated = Precedence(rawValue: words[1])
        if stated == nil { throw Problem("the precedence is 'first' or 'last'", in: file.path, line: line) }
      case "dialect" where words.count == 2:
        // Such a comment may be prose about another dialect, such as one of SQL.
        dialect = Dialect(rawValue: words[1].lowercased()) ?? dialect
      case "inherits":
        // Neovim inherits a language in parentheses only at the top.
        for word in words.dropFirst() where path.count == 1 || !word.hasPrefix("(") {
          let written = word.filter { $0 != "(" && $0 != ")" }
          let name = catalog.folderNames.contains(written) ? written : catalog.language(named: written)?.name
          guard let name else { throw Problem("there are no queries for '\(written)'", in: file.path, line: line) }
          guard !path.contains(name) else {
            let cycle = (path + [name]).joined(separator: " → ")
            throw Problem("queries inherit in a cycle: \(cycle)", in: file.path, line: line)
          }
          try add(catalog.queries(kind, of: name, isInherited: true)[...], via: path + [name])
        }
      default: break
      }
    }
    precedence = stated ?? (file.isBuiltIn || extends ? precedence : catalog.sources.precedence)
    try addPatterns(of: file, in: dialect)
  }

  private mutating func addPatterns(of file: SourceFile, in dialect: Dialect) throws(Problem) {
    // Built-in queries are read at each start, and need no translation.
    if file.isBuiltIn, adoption == nil { return patterns += try QueryParser.patterns(in: file) }
    let isLenient = file.isBuiltIn || catalog.adoptions.contains { file.path.hasPrefix($0.folder) }
    for var pattern in try QueryParser.patterns(in: file) {
      pattern.isLenient = isLenient
      doubts += dialect.doubts(about: pattern)
      do {
        if let translated = try dialect.translated(pattern) { patterns.append(translated) }
      } catch {
        guard isLenient else { throw error }
        leftOut.append(error)
      }
    }
  }

  /// The words of each comment line before the first pattern.
  private static func header(of file: SourceFile) -> [(line: Int, words: [String])] {
    let end = file.bytes.indices.first { (index: Int) in
      (index == 0 || file.bytes[index - 1] == .lineFeed) && !";\n ".utf8.contains(file.bytes[index])
    }
    let lines = file.bytes[..<(end ?? file.bytes.count)].split(separator: .lineFeed, omittingEmptySubsequences: false)
    return lines.enumerated().compactMap { index, line in
      let words = line.split { ";:, \t".utf8.contains($0) }.map { String(decoding: $0, as: UTF8.self) }
      // Prose may begin with "inherits" too, but a list of languages has a colon, or is one word.
      let isProse = words.first == "inherits" && words.count > 2 && !line.contains(UInt8(ascii: ":"))
      return isProse ? nil : (index + 1, words)
    }
  }
}
