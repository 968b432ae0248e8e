extension JSON: CustomStringConvertible {
  /// On one line, with no spaces.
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

  /// For people: what fits in `width` columns stays on one line, and the rest is indented.
  package func formatted(width: Int = 120, indent: Int = 0, column: Int = 0) -> String {
    let items: [(label: String, value: JSON)] =
      members?.map { ("\(JSON.string($0.name)): ", $0.value) } ?? elements?.map { ("", $0) } ?? []
    guard !items.isEmpty else { return description }
    let (open, close) = members == nil ? ("[", "]") : ("{", "}")
    let line = open + items.map { $0.label + $0.value.formatted(width: .max) }.joined(separator: ", ") + close
    guard line.count >= width - column else { return line }
    let margin = String(repeating: " ", count: indent + 2)
    var rows = items.map {
      $0.label + $0.value.formatted(width: width, indent: indent + 2, column: indent + 2 + $0.label.count)
    }
    if items.allSatisfy({ $0.label.isEmpty && $0.value.integer != nil }) {
      // A token array has five numbers to a token.
      rows = stride(from: 0, to: rows.count, by: 5).map { rows[$0...].prefix(5).joined(separator: ", ") }
    }
    return "\(open)\n\(rows.map { margin + $0 }.joined(separator: ",\n"))\n\(margin.dropLast(2))\(close)"
  }
}

extension [UInt8] {
  package mutating func append(ascii scalar: Unicode.Scalar) { append(UInt8(ascii: scalar)) }

  package mutating func append(decimal number: Int) {
    guard number >= 0 else { return append(contentsOf: String(number).utf8) }
    if number >= 10 { append(decimal: number / 10) }
    append(UInt8(truncatingIfNeeded: 0x30 + number % 10))
  }

  /// Control characters are escaped, those above ASCII too, so that JSON is safe to show in a terminal.
  package mutating func append(jsonString string: String) {
    append(ascii: "\"")
    for byte in string.utf8 {
      switch byte {
      case 0x22, 0x5C: self += [0x5C, byte]
      case 0x0A: self += #"\n"#.utf8
      case 0x0D: self += #"\r"#.utf8
      case 0x09: self += #"\t"#.utf8
      case _ where byte < 0x20 || byte == 0x7F || (last == 0xC2 && byte < 0xA0):
        if byte >= 0x80 { removeLast() }
        self += ((byte < 0x10 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16)).utf8
      default: append(byte)
      }
    }
    append(ascii: "\"")
  }
}
