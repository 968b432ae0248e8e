import Text

extension JSON: CustomStringConvertible {
  /// The spaces by which `formatted` indents each level.
  private static let indentStep = 2
  /// How many whole numbers `formatted` puts in a row. LSP's token arrays have five numbers to a token.
  private static let numbersPerRow = 5

  /// The value written on one line, with no spaces.
  package var bytes: [UInt8] {
    var bytes: [UInt8] = []
    write(to: &bytes)
    return bytes
  }

  package var description: String { String(decoding: bytes, as: UTF8.self) }

  package func write(to bytes: inout [UInt8]) {
    switch self {
    case .null: bytes += "null".utf8
    case .bool(let bool): bytes += String(bool).utf8
    case .integer(let integer): bytes.append(decimal: integer)
    case .real(let real): bytes += (real.isFinite ? String(real) : "null").utf8
    case .string(let string): bytes.append(jsonString: string)
    case .raw(let raw): bytes += raw
    case .array(let elements):
      bytes.append(ascii: "[")
      for (index, element) in elements.enumerated() {
        if index > 0 { bytes.append(ascii: ",") }
        element.write(to: &bytes)
      }
      bytes.append(ascii: "]")
    case .object(let members):
      bytes.append(ascii: "{")
      for (index, member) in members.enumerated() {
        if index > 0 { bytes.append(ascii: ",") }
        bytes.append(jsonString: member.name)
        bytes.append(ascii: ":")
        member.value.write(to: &bytes)
      }
      bytes.append(ascii: "}")
    }
  }

  /// The value written for people. What fits in `width` columns stays on one line, and the rest is indented.
  /// The value starts at `column`, on a line that is indented by `indent`.
  package func formatted(width: Int = 120, indent: Int = 0, column: Int = 0) -> String {
    let isObject = members != nil
    let values = members?.map(\.value) ?? elements ?? []
    guard !values.isEmpty else { return description }
    let labels = members?.map { "\(JSON.string($0.name)): " } ?? values.map { _ in "" }
    let open = isObject ? "{" : "["
    let close = isObject ? "}" : "]"

    let flatItems = zip(labels, values).map { label, value in label + value.formatted(width: .max) }
    let line = open + flatItems.joined(separator: ", ") + close
    guard line.count >= width - column else { return line }

    let innerIndent = indent + Self.indentStep
    var rows = zip(labels, values).map { label, value in
      label + value.formatted(width: width, indent: innerIndent, column: innerIndent + label.count)
    }
    if !isObject, values.allSatisfy({ $0.integer != nil }) {
      rows = stride(from: 0, to: rows.count, by: Self.numbersPerRow).map { start in
        rows[start...].prefix(Self.numbersPerRow).joined(separator: ", ")
      }
    }
    let margin = String(repeating: " ", count: indent)
    let innerMargin = String(repeating: " ", count: innerIndent)
    let body = rows.map { innerMargin + $0 }.joined(separator: ",\n")
    return "\(open)\n\(body)\n\(margin)\(close)"
  }
}

extension [UInt8] {
  package mutating func append(ascii scalar: Unicode.Scalar) { append(UInt8(ascii: scalar)) }

  package mutating func append(decimal number: Int) {
    guard number >= 0 else { return append(contentsOf: String(number).utf8) }
    if number >= 10 { append(decimal: number / 10) }
    append(UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: number % 10))
  }

  /// Appends a string in quotes. Control characters are escaped, those above ASCII too, so that JSON is safe to show
  /// in a terminal.
  package mutating func append(jsonString string: String) {
    let delete: UInt8 = 0x7F
    // In UTF-8, the controls U+0080 to U+009F are this byte followed by their own value.
    let highControlLead: UInt8 = 0xC2
    let lastHighControl: UInt8 = 0x9F
    let backslash = UInt8(ascii: "\\")
    func mayNeedEscape(_ byte: UInt8) -> Bool {
      byte < .space || byte == UInt8(ascii: "\"") || byte == backslash || byte == delete || byte == highControlLead
    }
    guard string.utf8.contains(where: mayNeedEscape) else {
      append(ascii: "\"")
      append(contentsOf: string.utf8)
      return append(ascii: "\"")
    }
    let source = [UInt8](string.utf8)
    // Rendered HTML has a quote in every few bytes, so a string gets a quarter more room than its length.
    var quoted = ByteBuffer(capacity: source.count + source.count / 4)
    quoted.append(UInt8(ascii: "\""))
    var copiedEnd = 0
    for index in source.indices where mayNeedEscape(source[index]) {
      let byte = source[index]
      if byte == highControlLead, source[index + 1] > lastHighControl { continue }
      quoted.append(source, copiedEnd..<index)
      copiedEnd = index + (byte == highControlLead ? 2 : 1)
      quoted.append(backslash)
      switch byte {
      case UInt8(ascii: "\""), backslash: quoted.append(byte)
      case .lineFeed: quoted.append(UInt8(ascii: "n"))
      case .carriageReturn: quoted.append(UInt8(ascii: "r"))
      case UInt8(ascii: "\t"): quoted.append(UInt8(ascii: "t"))
      default:
        let digits = String(source[copiedEnd - 1], radix: 16)
        quoted += ((digits.count == 1 ? "u000" : "u00") + digits).utf8
      }
    }
    quoted.append(source, copiedEnd..<source.count)
    quoted.append(UInt8(ascii: "\""))
    self += quoted.finish()
  }
}
