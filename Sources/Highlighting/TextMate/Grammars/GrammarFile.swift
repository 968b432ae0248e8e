import Resources

/// What a grammar's file says about itself, apart from its rules.
package struct GrammarHeader: Decodable, Sendable {
  package let scopeName: String
  /// The language's name as people write it.
  package let name: String?
  /// The extensions and whole names of the language's files.
  package let fileTypes: [String]
  package let firstLineMatch: String?
  /// The scopes of the grammars into which this one is injected.
  package let injectTo: [String]
  /// Where in those grammars' text it is injected.
  let injectionSelector: String?

  private enum CodingKeys: CodingKey {
    case scopeName, name, fileTypes, firstLineMatch, injectTo, injectionSelector
  }

  package init(_ file: SourceFile) throws(Problem) { self = try GrammarFile.decode(file) }

  /// Only the scope is needed. Editors ignore the other fields where they have the wrong type, and so does limn.
  package init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    scopeName = try fields.decode(String.self, forKey: .scopeName)
    name = try? fields.decodeIfPresent(String.self, forKey: .name)
    fileTypes = (try? fields.decodeIfPresent([String].self, forKey: .fileTypes)) ?? []
    firstLineMatch = try? fields.decodeIfPresent(String.self, forKey: .firstLineMatch)
    injectTo = (try? fields.decodeIfPresent([String].self, forKey: .injectTo)) ?? []
    injectionSelector = try? fields.decodeIfPresent(String.self, forKey: .injectionSelector)
  }
}

/// A grammar as its file has it, in JSON or as a property list.
struct GrammarFile: Decodable {
  /// The largest grammar. It is twenty times the largest known one, and takes about a second to read.
  private static let byteLimit = 16 << 20

  let header: GrammarHeader
  /// The grammar's own `patterns`, `repository` and `injections`.
  let top: WrittenRule

  init(from decoder: any Decoder) throws {
    header = try GrammarHeader(from: decoder)
    top = WrittenRule(from: decoder)
  }

  static func decode<Value: Decodable>(_ file: SourceFile) throws(Problem) -> Value {
    guard file.bytes.count <= byteLimit else {
      throw Problem("a TextMate grammar may have at most \(byteLimit) bytes", in: file.path)
    }
    guard PropertyList.isXML(file) else { return try file.decode() }
    return try PropertyList.decode(file, kind: "TextMate grammar", content: "a 'scopeName'")
  }
}

/// A rule as a grammar's file has it. Rules are told apart by identity, since several places can include one.
final class WrittenRule: Decodable {
  private enum CodingKeys: CodingKey {
    case include, name, contentName, match, begin, end, `while`, applyEndPatternLast
    case captures, beginCaptures, endCaptures, whileCaptures, patterns, repository, injections
  }

  private(set) var include: String?
  private(set) var name: String?
  private(set) var contentName: String?
  private(set) var match: String?
  private(set) var begin: String?
  private(set) var end: String?
  private(set) var `while`: String?
  private(set) var appliesEndLast = false
  private(set) var captures: [String: WrittenRule]?
  private(set) var beginCaptures: [String: WrittenRule]?
  private(set) var endCaptures: [String: WrittenRule]?
  private(set) var whileCaptures: [String: WrittenRule]?
  private(set) var patterns: [WrittenRule]?
  private(set) var repository: [String: WrittenRule]?
  private(set) var injections: [String: WrittenRule]?
  /// What is wrong with the rule, if it cannot be used.
  private(set) var mistake: String?

  /// Reading never fails, so that a mistake costs only its own rule.
  init(from decoder: any Decoder) {
    // Real grammars have strings and lists where a rule belongs. Editors take those for rules that do nothing.
    guard let fields = try? decoder.container(keyedBy: CodingKeys.self) else { return }
    for key in fields.allKeys where (try? fields.decodeNil(forKey: key)) == false {
      do { try read(key, from: fields) } catch { mistake = "'\(key.stringValue)' has the wrong type" }
    }
  }

  private func read(_ key: CodingKeys, from fields: KeyedDecodingContainer<CodingKeys>) throws {
    func text() throws -> String? {
      let text = try fields.decode(String.self, forKey: key)
      return text.isEmpty ? nil : text
    }
    func groups() throws -> [String: WrittenRule] {
      if let byNumber = try? fields.decode([String: WrittenRule].self, forKey: key) { return byNumber }
      let list = try fields.decode([WrittenRule].self, forKey: key)
      return Dictionary(uniqueKeysWithValues: list.enumerated().map { (String($0), $1) })
    }

    switch key {
    case .include: include = try text()
    case .name: name = try text()
    case .contentName: contentName = try text()
    case .match: match = try text()
    // An empty `begin` counts, and matches everywhere.
    case .begin: begin = try text() ?? ""
    case .end: end = try text()
    case .while: self.while = try text()
    case .applyEndPatternLast:
      appliesEndLast =
        try (try? fields.decode(Bool.self, forKey: key)) ?? (try? fields.decode(Int.self, forKey: key) != 0)
        ?? (text() != nil)
    case .captures: captures = try groups()
    case .beginCaptures: beginCaptures = try groups()
    case .endCaptures: endCaptures = try groups()
    case .whileCaptures: whileCaptures = try groups()
    case .patterns: patterns = try fields.decode([WrittenRule].self, forKey: key)
    case .repository: repository = try fields.decode([String: WrittenRule].self, forKey: key)
    case .injections: injections = try fields.decode([String: WrittenRule].self, forKey: key)
    }
  }
}
