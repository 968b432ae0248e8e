import Resources
import Text
import Tokens

/// The table from TextMate's scopes to token names, which `docs/queries.md` describes.
struct ScopeKinds {
  static let builtIn = ScopeKinds(SourceFile(builtIn: "grammars/scopes.tsv")?.bytes ?? [])

  private static let anyScope = Array("*".utf8)[...]
  private static let inherit = "inherit"
  /// No row's scope is longer than this.
  private static let longestRowBytes = 100

  /// The names by the family in which their rows apply, and then by scope. The empty family stands for everywhere.
  private var names: [String: [ArraySlice<UInt8>: String]] = [:]

  private init(_ table: [UInt8]) {
    for row in table.split(separator: .lineFeed) where row.first != UInt8(ascii: "#") {
      let fields = row.split(separator: UInt8(ascii: "\t"))
      guard fields.count >= 2 else { continue }
      let family = fields.count > 2 ? String(decoding: fields[2], as: UTF8.self) : ""
      names[family, default: [:]][fields[0]] = String(decoding: fields[1], as: UTF8.self)
    }
  }

  /// Every kind that the table can give.
  var allKinds: Set<TokenKind> {
    Set(Set(names.values.flatMap(\.values)).subtracting([Self.inherit]).map { .init($0) })
  }

  /// Returns the kind of a scope that lies in text of another kind.
  func kind(of scope: ArraySlice<UInt8>, inside enclosing: TokenKind) -> TokenKind {
    let family = String(enclosing.name.prefix { $0 != "." })
    guard let name = name(of: scope, in: family) ?? name(of: scope, in: ""), name != Self.inherit else {
      return enclosing
    }
    return TokenKind(name)
  }

  private func name(of scope: ArraySlice<UInt8>, in family: String) -> String? {
    guard let rows = names[family] else { return nil }
    // A scope can hold captured text, so only as much of it is read as a row can match.
    var prefix = scope.prefix(Self.longestRowBytes + 1)
    while rows[prefix] == nil, let dot = prefix.lastIndex(of: UInt8(ascii: ".")) { prefix = prefix[..<dot] }
    return rows[prefix] ?? rows[Self.anyScope]
  }
}
