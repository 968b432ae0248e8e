import Resources

/// The choices in `grammars/linguist.tsv`, which says what each kind of row means.
package struct LinguistTable: Sendable {
  /// A download that is fixed by its version and a hash.
  package struct Source: Sendable {
    package var package = ""
    package var version = ""
    var hash = ""
  }

  /// A language whose grammar is from babi.
  struct Addition {
    let title: String
    let scopeName: String
    let files: [String]
  }

  package static let builtIn = LinguistTable(SourceFile(builtIn: "grammars/linguist.tsv")?.text ?? "")

  package private(set) var linguist = Source()
  private(set) var babi = Source()
  private(set) var namesByTitle: [String: String] = [:]
  private(set) var lexersByScope: [String: String] = [:]
  /// The scopes of all grammars that are taken from babi.
  private(set) var babiScopes: [String] = []
  private(set) var additions: [Addition] = []
  package private(set) var aliases: [(alias: String, language: String)] = []

  private init(_ text: String) {
    for line in text.split(separator: "\n") {
      let fields = line.split(separator: "\t").map(String.init)
      guard fields.count > 2 else { continue }
      add(kind: fields[0], subject: fields[1], values: Array(fields[2...]))
    }
  }

  /// `values` is not empty.
  private mutating func add(kind: String, subject: String, values: [String]) {
    switch kind {
    case "pin":
      let source = Source(package: subject, version: values[0], hash: values[values.count - 1])
      if subject.hasPrefix("babi") { babi = source } else { linguist = source }
    case "name":
      for title in values { namesByTitle[title] = subject }
    case "lexer":
      for scope in values { lexersByScope[scope] = subject }
    case "newer":
      babiScopes += [subject] + values
    case "add":
      additions.append(Addition(title: subject, scopeName: values[0], files: Array(values.dropFirst())))
      babiScopes.append(values[0])
    case "alias":
      aliases += values.map { ($0, subject) }
    default: break
    }
  }
}
