import Resources
import Tokens

/// What limn's token names are called in other editors' themes, in one language or in none.
///
/// It comes from two built-in tables. `scopes-by-language.tsv` has what VS Code's grammars give the tokens of the
/// built-in languages, and `scopes.tsv` serves every other name and language.
struct NameScopes {
  /// What a language server would call a token.
  struct SemanticClass {
    /// The types that the token may have, with the likeliest first.
    let types: [String]
    let modifiers: Set<String>
  }

  private struct GeneralRow {
    let stacks: [[String]]
    let semanticClass: SemanticClass?
  }

  private static let general: [String: GeneralRow] = {
    var rows: [String: GeneralRow] = [:]
    for cells in table("scopes.tsv", startingWith: "") {
      let stacks = cells[1].split(separator: ",").map(words)
      let semantic = cells.dropFirst(2).flatMap(words)
      let modifiers = semantic.filter { $0.hasPrefix(".") }.map { String($0.dropFirst()) }
      let semanticClass = SemanticClass(types: semantic.filter { !$0.hasPrefix(".") }, modifiers: Set(modifiers))
      rows[String(cells[0])] = GeneralRow(stacks: stacks, semanticClass: semantic.isEmpty ? nil : semanticClass)
    }
    return rows
  }()

  /// The names that have a row in the general table, with each name before its refinements.
  static var generalNames: [String] { general.keys.sorted() }

  /// The stack of the text that is in no token.
  let root: [String]
  /// A grammar ends each scope with its language, and some themes select by that.
  let suffix: String
  private let stacksByName: [String: [String]]

  init(language: String?) {
    suffix = language.map { ".\($0)" } ?? ""
    let rows = language.map { Self.table("scopes-by-language.tsv", startingWith: $0 + "\t") } ?? []
    stacksByName = Dictionary(rows.map { (String($0[1]), Self.words($0[2])) }) { first, _ in first }
    root = stacksByName[TokenKind.plain.name] ?? language.map { ["source.\($0)"] } ?? []
  }

  /// Whether the general table gives a name scopes of its own.
  static func hasScopes(_ name: String) -> Bool { general[name]?.stacks.isEmpty == false }

  static func semanticClass(of kind: TokenKind) -> SemanticClass? {
    kind.lineage.lazy.compactMap { general[$0]?.semanticClass }.first
  }

  /// Returns the stacks that may stand for a kind of token, with the best first. Each starts at its root.
  func stacks(for kind: TokenKind) -> [[String]] {
    for name in kind.lineage {
      if let stack = stacksByName[name] { return [stack] }
      guard let stacks = Self.general[name]?.stacks, !stacks.isEmpty else { continue }
      return stacks.map { root + $0.map { $0 + suffix } }
    }
    return []
  }

  /// Returns the cells of the rows that start with a prefix. Only those rows are split, as the tables are long.
  private static func table(_ name: String, startingWith prefix: String) -> [[Substring]] {
    let lines = SourceFile(builtIn: "themes/\(name)")?.bytes.split(separator: UInt8(ascii: "\n")) ?? []
    return lines.filter { $0.first != UInt8(ascii: "#") && $0.starts(with: prefix.utf8) }.map {
      String(decoding: $0, as: UTF8.self).split(separator: "\t", omittingEmptySubsequences: false)
    }
  }

  private static func words(_ text: Substring) -> [String] { text.split(separator: " ").map(String.init) }
}
