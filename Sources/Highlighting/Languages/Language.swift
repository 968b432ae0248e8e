import Patterns
import Resources

/// The header of a language's definition: how the language is recognised, and where its lexer and its grammar are.
package struct Language: Sendable {
  package static let fileName = "language.limn"
  /// The directives that can stand in the header. The first line with any other starts the lexer.
  package static let headerDirectives: Set = [
    "aliases", "extensions", "filenames", "interpreters", "first-line", "grammar", "prose", "reserved",
  ]
  /// No real name is longer, and a name of this length leaves room in any file name that is made from it.
  private static let longestNameBytes = 64

  /// A language of a set of TextMate grammars, with the folder that it is from.
  package struct Installed: Sendable {
    package let language: InstalledLanguage
    package let folder: String
  }

  package let name: String
  /// The language's other names, in lower case.
  package private(set) var aliases: [String] = []
  /// The extensions, in lower case and without a leading dot.
  package private(set) var extensions: [String] = []
  /// Whole file names, which may have wildcards.
  package private(set) var fileNames: [String] = []
  package private(set) var interpreters: [String] = []
  /// The `first-line` directives, each of which has a pattern.
  package private(set) var firstLines: [Directive] = []
  /// Those of the extensions and `first-line` directives that stand in a file of the user's.
  private(set) var usersExtensions: [String] = []
  private(set) var usersFirstLines: [Directive] = []
  /// The name of the tree-sitter grammar, after its folder if it is adopted. It is nil in a language that has only a lexer.
  package private(set) var grammar: String?
  /// Whether a file of the user's names the grammar. No adopted grammar takes the place of such a one.
  package private(set) var hasUsersGrammar = false
  /// The adoption that the grammar is from.
  package private(set) var adoption: Adoption?
  /// Whether plain text in this language is written for people, as in Markdown.
  package private(set) var isProse = false
  /// The words that can never be a plain name, whatever a tree says.
  package private(set) var reservedWords: [String] = []
  /// Whether a file of the user's names any of the reserved words.
  package private(set) var hasUsersReservedWords = false
  /// The unread lexer part of each file that has one. The first counts, and it can extend the next.
  private(set) var lexers: [Directive.Reader] = []
  /// The `TraitDirective`s of the files that have no lexer. Those of a lexer are read with it.
  private(set) var traitDirectives: [Directive] = []
  /// The scope of the TextMate grammar that is the first layer. It is nil where a definition's lexer is.
  package private(set) var scopeName: String?
  /// What a set of TextMate grammars says about the language. The claims above are those of its definition alone.
  package let installed: Installed?
  /// The paths of the definition's files, the user's first, and then the place of the TextMate grammar.
  package let paths: [String]
  /// Whether the user has no file for this language.
  package let isBuiltIn: Bool

  /// Whether files are written in this language. That is not so for a regex, a doc comment or a macro's arguments.
  package var hasFiles: Bool { installed != nil || !extensions.isEmpty || !fileNames.isEmpty }

  /// Whether a definition has rules for the language's lexer.
  package var hasLexer: Bool { !lexers.isEmpty }

  /// Joins the headers of a language's files, of which the user's come first, and lays them over what is installed.
  package init(name: String, files: [SourceFile], installed: Installed? = nil) throws(Problem) {
    self.name = name
    self.installed = installed
    paths = files.map(\.path) + (installed.map { [$0.folder] } ?? [])
    isBuiltIn = files.allSatisfy(\.isBuiltIn)
    for file in files {
      try readHeader(of: file)
      if file.isBuiltIn { continue }
      usersExtensions = extensions
      usersFirstLines = firstLines
      hasUsersGrammar = grammar != nil
    }

    guard let installed else { return }
    isProse = isProse || installed.language.isProse
    if lexers.isEmpty { scopeName = installed.language.scopeName }
    if let lender = installed.language.borrowedLexer {
      lexers.append(Directive.Reader(SourceFile(path: installed.folder, bytes: Array("extends \(lender)".utf8))))
    }
  }

  mutating func adopt(_ grammar: String, from adoption: Adoption) {
    guard !hasUsersGrammar else { return }
    self.grammar = grammar
    self.adoption = adoption
  }

  /// Compiles the header's patterns to find mistakes. Detection compiles them only when it needs them.
  package func validate() throws(Problem) {
    for directive in firstLines {
      let source = try directive.requiredPattern()
      do { _ = try Pattern(source) } catch { throw directive.problem("bad pattern: \(error)") }
    }
  }

  /// Whether a name is safe as part of a path. Names come from documents too, as a code fence's does.
  package static func isPlainName(_ name: String) -> Bool {
    guard (1...longestNameBytes).contains(name.utf8.count) else { return false }
    return name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "_-+".contains($0)) }
  }

  private mutating func readHeader(of file: SourceFile) throws(Problem) {
    var reader = Directive.Reader(file)
    guard let format = reader.next(), format.name == "format" else {
      throw Problem("a definition starts with 'format 1'", in: file.path, line: 1)
    }
    guard format.words == ["1"] else { throw format.problem("this limn reads only 'format 1'; upgrade limn") }

    var afterHeader = reader
    while let directive = reader.next() {
      guard Self.headerDirectives.contains(directive.name) else { return try readBody(afterHeader) }
      try add(directive)
      if directive.name == "reserved", !file.isBuiltIn { hasUsersReservedWords = true }
      afterHeader = reader
    }
  }

  /// Takes what follows a file's header. Traits alone make no lexer, so they leave the one under them in place.
  private mutating func readBody(_ body: Directive.Reader) throws(Problem) {
    var reader = body
    var traits: [Directive] = []
    while let directive = reader.next() {
      guard try TraitDirective(directive) != nil else { return lexers.append(body) }
      traits.append(directive)
    }
    traitDirectives += traits
  }

  private mutating func add(_ directive: Directive) throws(Problem) {
    switch directive.name {
    case "aliases":
      aliases += directive.words.map { $0.lowercased() }
    case "extensions":
      extensions += directive.words.map { String($0.lowercased().drop { $0 == "." }) }
    case "filenames":
      fileNames += directive.words
    case "interpreters":
      interpreters += directive.words
    case "first-line":
      _ = try directive.requiredPattern()
      firstLines.append(directive)
    case "reserved":
      reservedWords += directive.words
    case "prose":
      try directive.requireWords(atMost: 0)
      isProse = true
    default:
      guard directive.words.count == 1, Self.isPlainName(directive.words[0]) else {
        throw directive.problem("'grammar' takes one name, such as 'python'")
      }
      if grammar == nil { grammar = directive.words[0] }
    }
  }
}
