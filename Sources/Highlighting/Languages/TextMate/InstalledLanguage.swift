import Text

/// A language that a set of TextMate grammars describes: its names, its files, and what colours it.
package struct InstalledLanguage: Equatable, Sendable {
  /// The name in a set's claims that stands for plain text. No language has it.
  package static let plainText = "plaintext"

  /// The name in limn. If it is that of a built-in language, this only adds names and files to that language.
  package var name: String
  /// The name as people write it, such as `F#`.
  package var title: String
  /// The scope of the grammar that colours the language.
  package var scopeName: String?
  /// The built-in language whose lexer colours this one, in place of a grammar.
  package var borrowedLexer: String?
  package var aliases: [String] = []
  /// The extensions, without a leading dot.
  package var extensions: [String] = []
  package var fileNames: [String] = []
  /// File names with wildcards.
  package var globs: [String] = []
  package var interpreters: [String] = []
  /// Patterns of the first line.
  package var firstLines: [String] = []
  package var comments: [LanguageTraits.Comment] = []
  package var isProse = false
  /// The file in the set's folder that is the language's `language-configuration.json`, as it came.
  package var configurationFile: String?

  package init(name: String, title: String) {
    self.name = name
    self.title = title
  }

  /// Whether anything colours the language. Otherwise it is only recognised.
  package var hasColours: Bool { scopeName != nil || borrowedLexer != nil }

  /// Makes a safe name from a title or a language id: `emacs-lisp` from `Emacs Lisp`, and `fsharp` from `F#`.
  package static func name(from title: String) -> String {
    let spelledOut: [Character: String] = ["#": "sharp", "*": "star", "'": ""]
    let text = title.lowercased().map { spelledOut[$0] ?? String($0) }.joined()
    return text.split { !Language.isPlainName(String($0)) }.joined(separator: "-")
  }
}

// In an index, a language is a list of fields. Each field is a key, a space and a value.
extension InstalledLanguage {
  init(name: String, fields: [String]) {
    self.init(name: name, title: name)
    for field in fields {
      let key = field.utf8.prefix { $0 != .space }
      let value = String(decoding: field.utf8.dropFirst(key.count + 1), as: UTF8.self)
      set(String(decoding: key, as: UTF8.self), to: value)
    }
  }

  /// The fields of the language. Its interpreters and first lines are left out, as only the claims need them.
  var fields: [String] {
    var fields = ["title \(title)"]
    if let scopeName { fields.append("scope \(scopeName)") }
    if let borrowedLexer { fields.append("lexer \(borrowedLexer)") }
    if let configurationFile { fields.append("configuration \(configurationFile)") }
    if isProse { fields.append("prose") }
    fields += aliases.map { "alias \($0)" }
    fields += extensions.map { "extension \($0)" }
    fields += fileNames.map { "filename \($0)" }
    fields += globs.map { "glob \($0)" }
    for comment in comments {
      fields.append("comment \(comment.open)")
      if let close = comment.close { fields.append("comment-end \(close)") }
    }
    return fields
  }

  /// A key that is not known is passed over, so that a later limn can add fields in the same format.
  private mutating func set(_ key: String, to value: String) {
    switch key {
    case "title": title = value
    case "scope": scopeName = value
    case "lexer": borrowedLexer = value
    case "configuration": configurationFile = value
    case "prose": isProse = true
    case "alias": aliases.append(value)
    case "extension": extensions.append(value)
    case "filename": fileNames.append(value)
    case "glob": globs.append(value)
    case "comment": comments.append(LanguageTraits.Comment(open: value, close: nil))
    case "comment-end":
      if let last = comments.popLast() { comments.append(LanguageTraits.Comment(open: last.open, close: value)) }
    default: break
    }
  }
}
