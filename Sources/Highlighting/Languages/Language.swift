import Patterns
import Resources

/// How a language is recognised, and where its two layers come from.
package struct Language: Sendable {
  package static let fileName = "language.limn"
  package static let headerDirectives: Set = [
    "aliases", "extensions", "filenames", "interpreters", "first-line", "grammar", "prose",
  ]

  package let name: String
  package private(set) var aliases: [String] = []
  package private(set) var extensions: [String] = []
  package private(set) var fileNames: [String] = []
  package private(set) var interpreters: [String] = []
  package private(set) var firstLines: [Directive] = []
  package private(set) var grammar: String?
  /// Whether plain text in this language is written for people, as in Markdown.
  package private(set) var isProse = false
  /// The lexer part of each file that has one. The first counts; it can extend the next.
  package private(set) var lexers: [Directive.Reader] = []
  package let paths: [String]
  package let isBuiltIn: Bool

  /// Joins a language's files, the user's first.
  package init(name: String, files: [SourceFile]) throws(Problem) {
    (self.name, paths, isBuiltIn) = (name, files.map(\.path), files.allSatisfy(\.isBuiltIn))
    for file in files {
      var reader = Directive.Reader(file)
      guard let format = reader.next(), format.name == "format" else {
        throw Problem("a definition starts with 'format 1'", in: file.path, line: 1)
      }
      guard format.words == ["1"] else { throw format.problem("this limn reads only 'format 1'; upgrade limn") }
      var lexer = reader
      while let directive = reader.next() {
        guard Self.headerDirectives.contains(directive.name) else {
          lexers.append(lexer)
          break
        }
        try add(directive)
        lexer = reader
      }
    }
  }

  private mutating func add(_ directive: Directive) throws(Problem) {
    switch directive.name {
    case "aliases": aliases += directive.words.map { $0.lowercased() }
    case "extensions": extensions += directive.words.map { String($0.lowercased().drop { $0 == "." }) }
    case "filenames": fileNames += directive.words
    case "interpreters": interpreters += directive.words
    case "first-line":
      _ = try directive.requiredPattern()
      firstLines.append(directive)
    case "prose":
      try directive.requireWords(atMost: 0)
      isProse = true
    default:
      guard directive.words.count == 1, Self.isPlainName(directive.words[0]) else {
        throw directive.problem("'grammar' takes one name, such as 'python'")
      }
      grammar = grammar ?? directive.words[0]
    }
  }

  /// Compiles the patterns, which detection does only when it needs them.
  package func validate() throws(Problem) {
    for directive in firstLines {
      let source = try directive.requiredPattern()
      do { _ = try Pattern(source) } catch { throw directive.problem("bad pattern: \(error)") }
    }
  }

  /// Whether a name is safe as part of a path. Names come from documents too, as a code fence's does.
  package static func isPlainName(_ name: String) -> Bool {
    (1...64).contains(name.utf8.count)
      && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_" || $0 == "-" || $0 == "+") }
  }
}
