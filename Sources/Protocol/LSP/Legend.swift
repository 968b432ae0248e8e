import JSON
import Tokens

/// How token names are sent as LSP's types and modifiers.
package struct Legend: Sendable {
  package struct Code: Equatable, Sendable {
    /// An index into the legend's types.
    package let type: UInt16
    /// A set of the legend's modifiers, with one bit for each.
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

  // A modifier's bit is given by its place in `standardModifiers`.
  private static let readonlyBit: UInt16 = 1 << 0
  private static let defaultLibraryBit: UInt16 = 1 << 1
  private static let headingBit: UInt16 = 1 << 2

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
  private let ownColours: OwnColours

  /// An empty `clientTypes` stands for all. Neovim colours a constant only if it is sent as an enum member.
  package init(
    _ style: Style = .standard, clientTypes: [String] = [], constantsAreEnumMembers: Bool = false,
    over ownColours: OwnColours = .none
  ) {
    self.ownColours = ownColours
    self.style = style
    self.constantsAreEnumMembers = constantsAreEnumMembers
    types = style == .standard ? Self.standardTypes : vocabulary
    self.clientTypes = Set(clientTypes.isEmpty ? types : clientTypes)
  }

  package var json: JSON {
    ["tokenTypes": .strings(types), "tokenModifiers": .strings(style == .standard ? Self.standardModifiers : [])]
  }

  /// How tokens of a kind are sent, or nil if they are not.
  package func code(for kind: TokenKind) -> Code? {
    let lineage = kind.lineage
    guard style == .standard else {
      return lineage.lazy.compactMap(types.firstIndex).first.map { Code(type: UInt16($0), modifiers: 0) }
    }
    guard !ownColours.sayMore(thanTheStandardTypeOf: kind) else { return nil }
    var choices = lineage.lazy.compactMap { Self.preferences[$0] }.first ?? []
    let isConstant = lineage.last == "constant"
    if constantsAreEnumMembers, isConstant { choices.insert("enumMember", at: choices.count - 1) }
    guard let name = choices.first(where: clientTypes.contains), let type = types.firstIndex(of: name) else {
      return nil
    }
    var modifiers: UInt16 = 0
    if isConstant, name == "variable" { modifiers |= Self.readonlyBit }
    if kind.name.hasSuffix(".builtin") { modifiers |= Self.defaultLibraryBit }
    if lineage.contains("markup.heading") { modifiers |= Self.headingBit }
    return Code(type: UInt16(type), modifiers: modifiers)
  }
}
