import JSON
import Text
import Tokens

/// Reads another server's token arrays as limn's tokens.
struct ServerLegend {
  /// LSP writes a token as five numbers: its line and start relative to the last token, length, type and modifiers.
  static let numbersPerToken = 5

  /// One line of a text, with the means to turn the server's columns into bytes.
  private struct Line {
    private let range: Range<Int>
    /// The offset in the line of each column, and of its end. It is empty if columns are offsets, as in ASCII.
    private var offsets: [Int] = []

    init(_ number: Int, in text: Rope, _ encoding: PositionEncoding) {
      range = text.start(ofLine: number)..<text.end(ofLine: number)
      let bytes = text.bytes(in: range)
      guard bytes.contains(where: { $0 >= 0x80 }) else { return }
      var scalarStart = 0
      for index in bytes.indices {
        if !bytes[index].isContinuation { scalarStart = index }
        offsets += repeatElement(scalarStart, count: encoding.width(of: bytes[index]))
      }
      offsets.append(bytes.count)
    }

    /// The bytes of some columns in the whole text, cut at the line's end. Nil if no column is left.
    func bytes(from column: Int, length: Int) -> Range<Int>? {
      let end = min(column + length, offsets.isEmpty ? range.count : offsets.count - 1)
      guard column < end else { return nil }
      let inLine = offsets.isEmpty ? column..<end : offsets[column]..<offsets[end]
      return inLine.shifted(by: range.lowerBound)
    }
  }

  /// limn's name for each of LSP's token types, and for some that well-known servers add.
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
  /// The bit that stands for each modifier in a token's last number.
  private let bits: [String: Int]

  init(_ legend: JSON?) {
    types = legend?["tokenTypes"]?.elements?.map { $0.string ?? "" } ?? []
    let modifiers = legend?["tokenModifiers"]?.elements?.prefix(UInt32.bitWidth).map { $0.string ?? "" } ?? []
    bits = Dictionary(modifiers.enumerated().map { ($1, 1 << $0) }, uniquingKeysWith: |)
  }

  /// A token that lies outside the text, or overlaps the one before, is left out. One that runs past its line ends there.
  func tokens(from data: [UInt32], in text: Rope, _ encoding: PositionEncoding) -> [Token] {
    var tokens: [Token] = []
    var kindsByCode: [UInt64: TokenKind] = [:]
    var lineNumber = 0
    var column = 0
    var currentLine: Line?
    for index in stride(from: 0, through: data.count - Self.numbersPerToken, by: Self.numbersPerToken) {
      let linesDown = Int(data[index])
      if linesDown > 0 {
        lineNumber += linesDown
        column = 0
        currentLine = nil
      }
      column += Int(data[index + 1])
      guard lineNumber < text.lineCount else { break }
      if currentLine == nil { currentLine = Line(lineNumber, in: text, encoding) }
      guard let range = currentLine?.bytes(from: column, length: Int(data[index + 2])),
        range.lowerBound >= tokens.last?.range.upperBound ?? 0
      else { continue }

      let type = data[index + 3]
      let modifiers = data[index + 4]
      let code = UInt64(type) << UInt32.bitWidth | UInt64(modifiers)
      let kind = kindsByCode[code] ?? kind(type: Int(type), modifiers: Int(modifiers))
      kindsByCode[code] = kind
      tokens.add(range, kind)
    }
    return tokens
  }

  private func kind(type: Int, modifiers: Int) -> TokenKind {
    guard type < types.count, let name = Self.names[types[type]] else { return .plain }
    func has(_ modifier: String) -> Bool { modifiers & (bits[modifier] ?? 0) != 0 }
    // A local that cannot change is still a variable to its reader.
    if name == "variable", has("readonly"), has("static") { return TokenKind("constant") }
    return TokenKind(has("defaultLibrary") && vocabulary.contains(name + ".builtin") ? name + ".builtin" : name)
  }
}
