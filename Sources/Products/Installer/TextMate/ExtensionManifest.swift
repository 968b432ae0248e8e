import JSON
import Languages
import Resources

/// What limn uses of a VS Code extension's `package.json`.
struct ExtensionManifest: Decodable {
  struct Grammar: Decodable {
    let language: String?
    let path: String
    let injectTo: [String]?
  }

  struct Language: Decodable {
    let id: String
    /// The first alias is the title. An extension that wants none writes null there.
    let aliases: [String?]?
    let extensions: [String]?
    let filenames: [String]?
    let filenamePatterns: [String]?
    let firstLine: String?
    let configuration: String?
  }

  struct Contributions: Decodable {
    let grammars: [Grammar]?
    let languages: [Language]?
  }

  let name: String?
  let contributes: Contributions?

  var grammars: [Grammar] { contributes?.grammars ?? [] }
  var languages: [Language] { contributes?.languages ?? [] }
}

extension InstalledLanguage {
  /// Adds the names and files of one entry of a manifest. A language can have several entries.
  mutating func add(_ entry: ExtensionManifest.Language) {
    let named = (entry.aliases ?? []).compactMap { $0 }
    if aliases.isEmpty, let first = named.first { title = first }
    aliases += [entry.id] + named
    extensions += (entry.extensions ?? []).map { String($0.drop { $0 == "." }) }
    fileNames += entry.filenames ?? []
    globs += (entry.filenamePatterns ?? []).map(Self.glob)
    if let pattern = entry.firstLine { firstLines.append(pattern) }
  }

  /// Drops a pattern's leading `**/`, since limn matches the end of a path anyway.
  private static func glob(_ pattern: String) -> String {
    let anyFolder = "**/"
    return pattern.hasPrefix(anyFolder) ? String(pattern.dropFirst(anyFolder.count)) : pattern
  }
}

extension LanguageTraits.Comment {
  /// Returns the comment marks in a `language-configuration.json`.
  static func all(inConfiguration file: SourceFile) throws(Problem) -> [Self] {
    struct Configuration: Decodable { let comments: JSON? }
    let comments = (try file.decode() as Configuration).comments
    func mark(_ value: JSON?) -> String? {
      value?.string?.split(whereSeparator: \.isWhitespace).joined(separator: " ").nonEmpty
    }

    var all: [Self] = []
    // A line comment is either a string, or an object that also says how it is indented.
    let line = comments?["lineComment"]
    if let open = mark(line) ?? mark(line?["comment"]) { all.append(Self(open: open, close: nil)) }
    let block = comments?["blockComment"]?.elements ?? []
    if block.count == 2, let open = mark(block[0]), let close = mark(block[1]) {
      all.append(Self(open: open, close: close))
    }
    return all
  }
}

extension String {
  fileprivate var nonEmpty: String? { isEmpty ? nil : self }
}
