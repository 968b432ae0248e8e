import JSON
import Tokens

/// How token names are sent as LSP's types and modifiers.
package struct Legend: Sendable {
  package struct Code: Equatable, Sendable {
    package let type: UInt16
    package let modifiers: UInt16
  }

  package enum Style: String, Decodable, Sendable {
    /// LSP's own types, which every editor colours.
    case standard
    /// The dotted names themselves, for editors that can map them.
    case names
  }

  private static let standardTypes = [
    "namespace", "type", "class", "enum", "interface", "struct", "typeParameter", "parameter", "variable", "property",
    "enumMember", "event", "function", "method", "macro", "keyword", "modifier", "comment", "string", "number",
    "regexp", "operator", "decorator",
  ]
  private static let standardModifiers = ["readonly", "defaultLibrary", "heading"]

  /// The types to try for a name, the best first. A name that is not here falls back along its dots.
  private static let preferences: [String: [String]] = [
    "variable": ["variable"], "variable.parameter": ["parameter", "variable"],
    "variable.member": ["property", "variable"],
    "constant": ["variable"], "constant.macro": ["macro", "variable"], "module": ["namespace", "type"],
    "label": ["enumMember", "variable"], "string": ["string"], "string.escape": ["regexp", "string"],
    "string.regexp": ["regexp", "string"], "character": ["string"], "boolean": ["keyword"], "number": ["number"],
    "type": ["type"], "attribute": ["decorator", "macro", "function"], "property": ["property", "variable"],
    "function": ["function"], "function.method": ["method", "function"], "function.macro": ["macro", "function"],
    "constructor": ["class", "type"], "operator": ["operator"], "keyword": ["keyword"], "comment": ["comment"],
    "markup.heading": ["keyword"], "markup.raw": ["string"], "markup.link.url": ["string"], "markup.math": ["string"],
    "markup.link.label": ["variable"], "markup.list": ["operator"], "markup.quote": ["comment"],
    "diff.plus": ["string"], "diff.minus": ["keyword"], "diff.delta": ["number"],
    "tag": ["type"], "tag.attribute": ["property", "variable"], "tag.delimiter": [],
  ]

  package let types: [String]
  private let style: Style
  private let clientTypes: Set<String>
  private let constantsAreEnumMembers: Bool

  /// An empty `clientTypes` stands for all. Neovim colours a constant only if it is sent as an enum member.
  package init(_ style: Style = .standard, clientTypes: [String] = [], constantsAreEnumMembers: Bool = false) {
    (self.style, self.constantsAreEnumMembers) = (style, constantsAreEnumMembers)
    types = style == .standard ? Self.standardTypes : vocabulary
    self.clientTypes = Set(clientTypes.isEmpty ? types : clientTypes)
  }

  package var json: JSON {
    ["tokenTypes": .strings(types), "tokenModifiers": .strings(style == .standard ? Self.standardModifiers : [])]
  }

  /// Nil for a token that is not sent.
  package func code(for kind: TokenKind) -> Code? {
    let lineage = kind.lineage
    guard style == .standard else {
      return lineage.lazy.compactMap(types.firstIndex).first.map { Code(type: UInt16($0), modifiers: 0) }
    }
    var choices = lineage.lazy.compactMap { Self.preferences[$0] }.first ?? []
    if constantsAreEnumMembers, lineage.last == "constant" { choices.insert("enumMember", at: choices.count - 1) }
    guard let name = choices.first(where: clientTypes.contains), let type = types.firstIndex(of: name) else {
      return nil
    }
    let flags = [
      lineage.last == "constant" && name == "variable", kind.name.hasSuffix(".builtin"),
      lineage.contains("markup.heading"),
    ]
    return Code(type: UInt16(type), modifiers: flags.reversed().reduce(0) { $0 << 1 | ($1 ? 1 : 0) })
  }
}
