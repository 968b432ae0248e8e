import Text

/// What a set of TextMate grammars holds. It is written when the set is installed, and searched in place.
///
/// The lines are sorted by their bytes, and their fields are separated by tabs. The first two fields are the key:
///
///     alias       cperl        perl
///     extension   pl           perl    prolog    raku
///     format      version      1
///     grammar     source.perl  source.perl.json
///     language    perl         title Perl    scope source.perl    extension pl
package struct SetIndex: Sendable {
  /// The version of the index, and of the folder around it.
  static let format = "1"

  /// The kinds of line, besides one for each `ClaimKind`.
  fileprivate enum Kind: String {
    case format, language, title, grammar, injection, glob
    case exactFileName = "exact-filename"
    case firstLine = "first-line"
    case extensionParts = "extension-parts"
  }

  private let text: SortedLines

  init(_ bytes: [UInt8]) { text = SortedLines(bytes) }

  var format: String? { values(.format, "version").first }
  var mostExtensionParts: Int { rows(of: .extensionParts).first?.first.flatMap { Int($0) } ?? 0 }
  var globs: [PatternClaim] { patternClaims(.glob) }
  var firstLines: [PatternClaim] { patternClaims(.firstLine) }
  package var scopeNames: [String] { rows(of: .grammar).compactMap(\.first) }

  package var languages: [InstalledLanguage] {
    rows(of: .language).compactMap { row in
      row.first.map { InstalledLanguage(name: $0, fields: Array(row.dropFirst())) }
    }
  }

  /// Each name, title and alias in lower case, with the language that it picks.
  var aliases: [(alias: String, language: String)] {
    rows(after: ClaimKind.alias.rawValue).compactMap { $0.count > 1 ? ($0[0], $0[1]) : nil }
  }

  func language(_ name: String) -> InstalledLanguage? {
    let fields = values(.language, name)
    return fields.isEmpty ? nil : InstalledLanguage(name: name, fields: fields)
  }

  func languages(claiming key: String, as kind: ClaimKind) -> [String] { values(ofKind: kind.rawValue, key: key) }
  func languages(withExactFileName name: String) -> [String] { values(.exactFileName, name) }
  func language(titled title: String) -> String? { values(.title, title).first }
  func fileName(ofGrammar scope: String) -> String? { values(.grammar, scope).first }
  func injections(into scope: String) -> [String] { values(.injection, scope) }

  private func values(_ kind: Kind, _ key: String) -> [String] { values(ofKind: kind.rawValue, key: key) }

  private func values(ofKind kind: String, key: String) -> [String] {
    guard Self.isField(key) else { return [] }
    return rows(after: "\(kind)\t\(key)").first ?? []
  }

  private func rows(of kind: Kind) -> [[String]] { rows(after: kind.rawValue) }

  private func rows(after fields: String) -> [[String]] {
    text.lines(after: fields + "\t").map { line in
      line.split(separator: UInt8(ascii: "\t")).map { String(decoding: $0, as: UTF8.self) }
    }
  }

  private func patternClaims(_ kind: Kind) -> [PatternClaim] {
    rows(of: kind).flatMap { row in row.dropFirst().map { PatternClaim(language: row[0], pattern: $0) } }
  }

  /// Whether a text can be one field. It cannot be empty, or have a tab, a line end or another control character.
  fileprivate static func isField(_ text: String) -> Bool { !text.isEmpty && text.utf8.allSatisfy { $0 >= .space } }
}

/// Gathers the lines of a `SetIndex`. Where several languages claim the same, they keep the order in which they came.
package struct SetIndexBuilder {
  /// No real extension has more parts, and detection looks up one key for each.
  private static let extensionPartLimit = 8

  private var valuesByKey: [String: [String]] = [:]
  /// Each key with each of its values, to leave out repeats in constant time.
  private var seen: Set<[String]> = []
  private var mostExtensionParts = 0

  package init() { add(.format, "version", SetIndex.format) }

  package var bytes: [UInt8] {
    var lines = valuesByKey.map { key, values in Array(([key] + values).joined(separator: "\t").utf8) }
    lines.append(Array("\(SetIndex.Kind.extensionParts.rawValue)\t\(mostExtensionParts)".utf8))
    return lines.sorted { $0.lexicographicallyPrecedes($1) }.flatMap { $0 + [.lineFeed] }
  }

  /// Adds a language with all that it claims.
  package mutating func add(_ language: InstalledLanguage) {
    addClaims(of: language)
    let key = "\(SetIndex.Kind.language.rawValue)\t\(language.name)"
    if valuesByKey[key] == nil { valuesByKey[key] = language.fields.filter(SetIndex.isField) }
  }

  /// Adds only the names and files of a language that is defined elsewhere, such as a built-in one.
  package mutating func addClaims(of language: InstalledLanguage) {
    let name = language.name
    add(.title, language.title, name)
    for alias in [name, language.title] + language.aliases { add(alias: alias, of: name) }
    for suffix in language.extensions {
      add(kind: ClaimKind.extension.rawValue, suffix.lowercased(), name)
      let parts = 1 + suffix.count { $0 == "." }
      mostExtensionParts = min(max(mostExtensionParts, parts), Self.extensionPartLimit)
    }
    for fileName in language.fileNames {
      add(kind: ClaimKind.filename.rawValue, fileName.lowercased(), name)
      add(.exactFileName, fileName, name)
    }
    for program in language.interpreters { add(kind: ClaimKind.interpreter.rawValue, program, name) }
    for glob in language.globs { add(.glob, name, glob.lowercased()) }
    for pattern in language.firstLines { add(.firstLine, name, pattern) }
  }

  package mutating func add(alias: String, of language: String) {
    add(kind: ClaimKind.alias.rawValue, alias.lowercased(), language)
  }

  package mutating func add(grammar scope: String, fileName: String, injectTo targets: [String]) {
    add(.grammar, scope, fileName)
    for target in targets { add(.injection, target, scope) }
  }

  private mutating func add(_ kind: SetIndex.Kind, _ key: String, _ value: String) {
    add(kind: kind.rawValue, key, value)
  }

  private mutating func add(kind: String, _ key: String, _ value: String) {
    guard SetIndex.isField(key), SetIndex.isField(value), seen.insert([kind, key, value]).inserted else { return }
    valuesByKey["\(kind)\t\(key)", default: []].append(value)
  }
}
