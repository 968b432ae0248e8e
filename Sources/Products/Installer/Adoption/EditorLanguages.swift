import Languages
import Patterns
import Platform
import Resources

/// What an editor says of one language, besides its queries.
struct EditorLanguage {
  /// The name of the grammar, if that is not the language's own.
  var grammar: String?
  var extensions: [String] = []
  /// File names, which may have wildcards and folders.
  var fileNames: [String] = []
  var interpreters: [String] = []
  var lineComment: LanguageTraits.Comment?
  var blockComment: LanguageTraits.Comment?
}

extension EditorFolder {
  /// Returns the editor's languages by name. The result is empty if its list is not found.
  func readLanguages() throws -> [String: EditorLanguage] {
    try editor == .helix ? HelixLanguages(runtime: roots[0]).read() : readNeovimFileTypes()
  }

  /// Reads the plain rows of two tables in Neovim's `filetype.lua`. The other rows call functions, and nothing is run.
  private func readNeovimFileTypes() throws -> [String: EditorLanguage] {
    guard let path = files("lua/vim/filetype.lua").first else { return [:] }
    let table = try Pattern(#"(?ms)^local (extension|filename) = \{$(.*?)^\}"#)
    let row = try Pattern(#"(?m)^ +(?|(\w+)|\['([^'\n]+)'\]) = '(\w+)',$"#)
    var languages: [String: EditorLanguage] = [:]
    for (_, parts) in table.captures(in: try SourceFile(reading: path).bytes) {
      let list: WritableKeyPath<EditorLanguage, [String]> = parts[1] == "extension" ? \.extensions : \.fileNames
      for (_, cells) in row.captures(in: Array((parts[2] ?? "").utf8)) {
        guard let file = cells[1], let name = cells[2] else { continue }
        languages[name, default: EditorLanguage()][keyPath: list].append(file)
      }
    }
    return languages
  }
}

/// Reads Helix's `languages.toml`. Helix has it as text inside its program, which is searched and never run. A file of
/// that name beside the runtime, as in a configuration folder or a checkout, is laid over it.
private struct HelixLanguages {
  /// The strings in one setting's value. A string inside an inline table has a key.
  private typealias Strings = [(key: String?, text: String)]

  /// How many folders above the runtime the installation's prefix can be.
  private static let prefixDistance = 3
  private static let string = #"(?|"((?:[^"\\\n]++|\\.)*+)"|'([^'\n]*)')"#

  let runtime: String

  func read() throws -> [String: EditorLanguage] {
    var languages: [String: EditorLanguage] = [:]
    if let builtIn = programs.lazy.compactMap(Self.list).first { try add(builtIn, to: &languages) }
    let beside = "\(Files.folder(of: runtime))/languages.toml"
    if Files.kind(of: beside) == .file { try add(SourceFile(reading: beside).bytes, to: &languages) }
    return languages
  }

  /// Helix's programs that belong to the runtime, or else, for a runtime in a configuration folder, those in PATH.
  private var programs: [String] {
    let above = sequence(first: runtime, next: Files.folder).dropFirst().prefix(Self.prefixDistance)
    let searchPath = ThisProcess.variable("PATH")?.split(separator: ":").filter { $0.hasPrefix("/") } ?? []
    let folders = above.flatMap { [$0, "\($0)/bin"] } + searchPath.map(String.init)
    return folders.flatMap { ["\($0)/hx", "\($0)/helix"] }.filter { Files.kind(of: $0) == .file }
  }

  /// Returns the text from a program's first `[[language]]` to the next byte that no text has.
  private static func list(in program: String) -> [UInt8]? {
    guard let bytes = try? Files.read(program),
      let list = try? Pattern(#"\[\[language\]\]\r?\nname = [^\x00-\x08]*+"#, unicode: false).allMatches(in: bytes)
        .first
    else { return nil }
    return SourceFile(path: program, bytes: Array(String(decoding: bytes[list], as: UTF8.self).utf8)).bytes
  }

  private func add(_ toml: [UInt8], to languages: inout [String: EditorLanguage]) throws {
    // A table ends at the next line that starts with a bracket, and a list at the first bracket outside its strings.
    let table = try Pattern(#"(?m)^[ \t]*\[\[language\]\].*+((?:\n(?![ \t]*\[).*+)*+)"#)
    let list = #"\[(?:"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'|#.*+|[^\]"'#]++)*+\]"#
    let setting = try Pattern(#"(?m)^[ \t]*([\w-]+)[ \t]*=[ \t]*("# + list + "|.*)")
    let item = try Pattern(#"#.*|(?:(\w+)[ \t]*=[ \t]*)?"# + Self.string)
    for (_, parts) in table.captures(in: toml) {
      var values: [String: Strings] = [:]
      for (_, pair) in setting.captures(in: Array((parts[1] ?? "").utf8)) {
        values[pair[1] ?? ""] = item.captures(in: Array((pair[2] ?? "").utf8)).compactMap { _, groups in
          groups[2].map { (groups[1], $0.replacing(#"\""#, with: "\"").replacing(#"\\"#, with: #"\"#)) }
        }
      }
      guard let name = values["name"]?.first?.text else { continue }
      var language = languages[name] ?? EditorLanguage()
      if let grammar = values["grammar"]?.first { language.grammar = grammar.text }
      if let programs = values["shebangs"] { language.interpreters = programs.map(\.text) }
      if let types = values["file-types"] {
        language.extensions = types.filter { $0.key == nil }.map(\.text)
        language.fileNames = types.filter { $0.key != nil }.map(\.text).flatMap(Self.writtenOut)
      }
      if let mark = (values["comment-tokens"] ?? values["comment-token"])?.first?.text, !mark.isEmpty {
        language.lineComment = LanguageTraits.Comment(open: mark, close: nil)
      }
      if let marks = values["block-comment-tokens"] { language.blockComment = Self.blockComment(in: marks) }
      languages[name] = language
    }
  }

  /// Returns the first of a language's block comments.
  private static func blockComment(in marks: Strings) -> LanguageTraits.Comment? {
    guard let open = marks.first(where: { $0.key == "start" })?.text, !open.isEmpty,
      let close = marks.first(where: { $0.key == "end" })?.text, !close.isEmpty
    else { return nil }
    return LanguageTraits.Comment(open: open, close: close)
  }

  /// Returns a glob once for each choice in its first `{a,b}`, since limn's wildcards have no choices.
  private static func writtenOut(_ glob: String) -> [String] {
    guard let open = glob.firstIndex(of: "{"), let close = glob[open...].firstIndex(of: "}") else { return [glob] }
    let choices = glob[open..<close].dropFirst().split(separator: ",", omittingEmptySubsequences: false)
    return choices.map { "\(glob[..<open])\($0)\(glob[close...].dropFirst())" }
  }
}
