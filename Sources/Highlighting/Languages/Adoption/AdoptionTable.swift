import Resources

/// One editor's rows of `grammars/adoption.tsv`, which says what each kind of row means.
package struct AdoptionTable: Sendable {
  /// The value of a row that stands for nothing.
  package static let nothing = "-"

  private static let helix = AdoptionTable(reading: .helix)
  private static let neovim = AdoptionTable(reading: .neovim)

  private var captures: [Substring: String] = [:]
  private var languages: [Substring: String] = [:]

  package static func of(_ editor: SourceEditor) -> AdoptionTable { editor == .helix ? helix : neovim }

  private init(reading editor: SourceEditor) {
    let lines = SourceFile(builtIn: "grammars/adoption.tsv")?.text.utf8.split(separator: UInt8(ascii: "\n")) ?? []
    for line in lines {
      let fields = line.split(separator: UInt8(ascii: "\t")).map(Substring.init)
      guard fields.count == 4, fields[0] == editor.rawValue || fields[0] == "both" else { continue }
      if fields[1] == "capture" { captures[fields[2]] = String(fields[3]) }
      if fields[1] == "language" { languages[fields[2]] = String(fields[3]) }
    }
  }

  /// Returns the token name for a capture, or nil if the capture gives no colour.
  /// The longest dotted prefix counts that has a row, or that is among limn's `names`.
  package func tokenName(of capture: String, names: Set<String>) -> String? {
    var parts = capture.split(separator: ".")
    while !parts.isEmpty {
      let prefix = parts.joined(separator: ".")
      if let name = captures[prefix[...]] { return name == Self.nothing ? nil : name }
      if names.contains(prefix) { return prefix }
      parts.removeLast()
    }
    return nil
  }

  /// Returns limn's name for one of the editor's languages, if it has a row. That name can be `nothing`.
  package func language(for name: String) -> String? { languages[name[...]] }
}
