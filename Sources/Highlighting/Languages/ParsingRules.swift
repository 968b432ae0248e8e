import Resources

/// What a built-in language's `parsing.limn` says: whether its colours need a tree, and where a large text can be cut
/// into sections that parse alone. `docs/sections.md` describes the directives.
package struct ParsingRules: Sendable {
  /// How a language marks the extent of a top-level item.
  package enum Style: String, Sendable {
    /// Brackets nest, and an item ends in `;` or `}`.
    case semicolons
    /// Brackets nest, and an item can also end with its line.
    case lines
    /// Brackets nest, and a wrapper ends where the indentation does.
    case indentation
    /// Brackets mean nothing.
    case prose
  }

  /// A kind of text in which brackets and line ends do not count.
  package enum Passage: Sendable {
    case comment
    /// A string, or any other piece of code that is taken whole.
    case text
    /// A preprocessor line that opens and closes nothing.
    case directive
    /// The start of a conditional. It is not cut unless it has a wrapper.
    case branch(wrapper: Int?)
    case otherBranch
    case endOfBranches
  }

  /// The text that stands in for a construct around a section, such as a class.
  package struct Wrapper: Sendable {
    package let opening: String
    package let closing: String
  }

  package static let fileName = "parsing.limn"

  /// Whether the lexer gives the same tokens as the tree, which is then needed only for structure.
  package private(set) var isLexerEnough = false
  /// A text that contains one of these marks gets its colours from the tree, even if `isLexerEnough`.
  package private(set) var marksThatNeedTree: [[UInt8]] = []
  /// The style is nil in a language that is never cut.
  package private(set) var style: Style?
  package private(set) var passages: [(pattern: String, meaning: Passage)] = []
  package private(set) var wrappers: [Wrapper] = []
  /// For each construct that can be cut, the pattern of its head and its index in `wrappers`.
  package private(set) var heads: [(pattern: String, wrapper: Int)] = []
  /// The patterns of a line with which a section can start.
  package private(set) var starts: [String] = []
  /// If there are any, only a section that starts with one of these starts a part.
  package private(set) var partStarts: [String] = []

  /// The result is nil for a language that has no such file.
  package init?(of language: String) throws(Problem) {
    guard try read(language) else { return nil }
  }

  private mutating func read(_ language: String) throws(Problem) -> Bool {
    guard let file = SourceFile(builtIn: "queries/\(language)/\(Self.fileName)") else { return false }
    var reader = Directive.Reader(file, namesWithPattern: Self.namesWithPattern)
    while let directive = reader.next() { try add(directive) }
    return true
  }

  private static let namesWithPattern = [
    "comment", "text", "directive", "branch", "other-branch", "end-branches", "wrapper", "start", "part",
  ]

  private mutating func add(_ directive: Directive) throws(Problem) {
    switch directive.name {
    case "lexer-is-enough":
      isLexerEnough = true
      marksThatNeedTree = directive.words.map { Array($0.utf8) }
    case "extends":
      let name = try directive.firstWord("a language", ofAtMost: 1)
      guard try read(name) else { throw directive.problem("'\(name)' has no \(Self.fileName)") }
    case "style":
      style = Style(rawValue: try directive.firstWord("a style", ofAtMost: 1))
      guard style != nil else { throw directive.problem("there is no such style") }
    case "comment": try add(.comment, from: directive)
    case "text": try add(.text, from: directive)
    case "directive": try add(.directive, from: directive)
    case "branch":
      let wrapper = directive.words.isEmpty ? nil : try addWrapper(directive)
      try add(.branch(wrapper: wrapper), from: directive)
    case "other-branch": try add(.otherBranch, from: directive)
    case "end-branches": try add(.endOfBranches, from: directive)
    case "wrapper":
      let wrapper = try addWrapper(directive)
      heads.append((try directive.requiredPattern(), wrapper))
    case "start": starts.append(try directive.requiredPattern())
    case "part": partStarts.append(try directive.requiredPattern())
    default: throw directive.problem("there is no directive '\(directive.name)'")
    }
  }

  private mutating func add(_ meaning: Passage, from directive: Directive) throws(Problem) {
    passages.append((try directive.requiredPattern(), meaning))
  }

  /// Reads the words `OPENING... … CLOSING...`, and returns the wrapper's index.
  private mutating func addWrapper(_ directive: Directive) throws(Problem) -> Int {
    let halves = directive.words.split(separator: "…", omittingEmptySubsequences: false)
    guard halves.count == 2 else {
      throw directive.problem("a wrapper needs one … between its opening and its closing")
    }
    wrappers.append(Wrapper(opening: halves[0].joined(separator: " "), closing: halves[1].joined(separator: " ")))
    return wrappers.count - 1
  }
}
