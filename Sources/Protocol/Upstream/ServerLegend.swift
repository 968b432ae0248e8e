import JSON
import LSP
import Text
import Tokens

/// Reads another server's token arrays as limn's tokens.
struct ServerLegend {
  private static let names: [String: String] = [
    "namespace": "module", "type": "type", "class": "type", "enum": "type", "interface": "type", "struct": "type",
    "typeParameter": "type", "concept": "type", "actor": "type", "typeAlias": "type", "builtinType": "type.builtin",
    "parameter": "variable.parameter", "variable": "variable", "property": "variable.member", "enumMember": "constant",
    "event": "variable.member", "function": "function", "method": "function.method", "macro": "constant.macro",
    "decorator": "attribute", "label": "label", "keyword": "keyword", "modifier": "keyword.modifier",
    "comment": "comment",
    "string": "string", "number": "number", "regexp": "string.regexp", "operator": "operator",
  ]
  private static let modifiers = ["readonly", "static", "defaultLibrary", "functionScope"]

  /// What limn tells a server that it can take.
  static var capabilities: JSON {
    [
      "dynamicRegistration": false, "requests": ["range": true, "full": ["delta": true]], "formats": ["relative"],
      "tokenTypes": .strings(names.keys.sorted()), "tokenModifiers": .strings(modifiers),
    ]
  }

  private let types: [String]
  private let bits: [String: Int]

  init(_ legend: JSON?) {
    types = legend?["tokenTypes"]?.elements?.map { $0.string ?? "" } ?? []
    let modifiers = legend?["tokenModifiers"]?.elements?.prefix(32).map { $0.string ?? "" } ?? []
    bits = Dictionary(modifiers.enumerated().map { ($1, 1 << $0) }, uniquingKeysWith: |)
  }

  /// A token that lies outside the text, or overlaps the one before, is left out. One that runs past its line ends there.
  func tokens(from data: [UInt32], in text: Rope, _ encoding: PositionEncoding) -> [Token] {
    var (tokens, kinds): ([Token], [UInt64: TokenKind]) = ([], [:])
    var (line, column) = (0, 0)
    // The current line's offsets by column; empty if they are the same, as in ASCII.
    var (lineRange, offsets): (Range<Int>?, [Int]) = (nil, [])
    for index in stride(from: 0, to: data.count - 4, by: 5) {
      if data[index] > 0 { (line, column, lineRange) = (line + Int(data[index]), 0, nil) }
      column += Int(data[index + 1])
      guard line < text.lineCount else { break }
      let range = lineRange ?? text.start(ofLine: line)..<text.end(ofLine: line)
      if lineRange == nil { (lineRange, offsets) = (range, Self.offsets(in: text.bytes(in: range), encoding)) }
      let end = min(column + Int(data[index + 2]), offsets.isEmpty ? range.count : offsets.count - 1)
      guard column < end else { continue }
      let span = (offsets.isEmpty ? column..<end : offsets[column]..<offsets[end]).shifted(by: range.lowerBound)
      guard span.lowerBound >= tokens.last?.range.upperBound ?? 0 else { continue }

      let key = UInt64(data[index + 3]) << 32 | UInt64(data[index + 4])
      let kind = kinds[key] ?? kind(type: Int(data[index + 3]), modifiers: Int(data[index + 4]))
      kinds[key] = kind
      tokens.add(span, kind)
    }
    return tokens
  }

  private static func offsets(in bytes: [UInt8], _ encoding: PositionEncoding) -> [Int] {
    guard bytes.contains(where: { $0 >= 0x80 }) else { return [] }
    var scalarStart = 0
    return bytes.indices.flatMap { index in
      if !bytes[index].isContinuation { scalarStart = index }
      return repeatElement(scalarStart, count: encoding.width(of: bytes[index]))
    } + [bytes.count]
  }

  private func kind(type: Int, modifiers: Int) -> TokenKind {
    guard type < types.count, let name = Self.names[types[type]] else { return .plain }
    func has(_ modifier: String) -> Bool { modifiers & (bits[modifier] ?? 0) != 0 }
    // A local that cannot change is still a variable to its reader.
    if name == "variable", has("readonly"), has("static") { return TokenKind("constant") }
    return TokenKind(has("defaultLibrary") && vocabulary.contains(name + ".builtin") ? name + ".builtin" : name)
  }
}
