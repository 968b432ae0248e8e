/// Finds where JSON goes wrong. Foundation's decoder on Linux says only that it does.
struct SyntaxFault {
  private struct Fault: Error {
    let reason: String
  }

  private let bytes: [UInt8]
  private let allowsComments: Bool
  private var index = 0

  /// Nil if the syntax is sound.
  static func describe(_ bytes: [UInt8], allowsComments: Bool) -> String? {
    var finder = SyntaxFault(bytes: bytes, allowsComments: allowsComments)
    do {
      try finder.document()
      return nil
    } catch {
      let before = bytes.prefix(finder.index)
      let column = 1 + before.reversed().prefix { $0 != 0x0A }.count { $0 & 0xC0 != 0x80 }
      return "line \(1 + before.count { $0 == 0x0A }), column \(column): \(error.reason)"
    }
  }

  /// With a stack of its own, since the depth comes from outside.
  private mutating func document() throws(Fault) {
    var closers: [Unicode.Scalar] = []
    while true {
      if closers.last == "}" {
        guard peek() == "\"" else { throw expected("a name in double quotes") }
        try string()
        guard take(":") else { throw expected("':'") }
      }
      if let closer: Unicode.Scalar = take("{") ? "}" : take("[") ? "]" : nil {
        guard closers.count < JSON.depthLimit else { throw Fault(reason: "it nests more than \(JSON.depthLimit) deep") }
        if !take(closer) {
          closers.append(closer)
          continue
        }
      } else {
        try scalar()
      }
      while let closer = closers.last {
        let hasComma = take(",")
        if hasComma, !(allowsComments && peek() == closer) { break }
        guard take(closer) else { throw expected("',' or '\(closer)'") }
        closers.removeLast()
      }
      guard closers.isEmpty else { continue }
      guard peek() == nil else { throw expected("the end") }
      return
    }
  }

  private mutating func scalar() throws(Fault) {
    if peek() == "\"" { return try string() }
    let word = String(
      decoding: bytes[index...].prefix(400).prefix { $0 > 0x20 && !",]}/".utf8.contains($0) }, as: UTF8.self)
    guard ["true", "false", "null"].contains(word) || Double(word)?.isFinite == true else { throw expected("a value") }
    index += word.utf8.count
  }

  private mutating func string() throws(Fault) {
    index += 1
    while index < bytes.count, bytes[index] != UInt8(ascii: "\"") {
      guard bytes[index] >= 0x20 else { throw Fault(reason: "a string holds a line end or a control character") }
      if bytes[index] == UInt8(ascii: "\\") {
        index += 1
        guard index < bytes.count, #""\/bfnrtu"#.utf8.contains(bytes[index]) else { throw expected("an escape") }
      }
      index += 1
    }
    guard take("\"") else { throw expected("a closing quote") }
  }

  private mutating func peek() -> Unicode.Scalar? {
    while index < bytes.count {
      if " \t\r\n".utf8.contains(bytes[index]) {
        index += 1
      } else if allowsComments, bytes[index...].starts(with: "//".utf8) {
        index = bytes[index...].firstIndex(of: 0x0A) ?? bytes.count
      } else if allowsComments, bytes[index...].starts(with: "/*".utf8) {
        index = (index + 2..<bytes.count).first { bytes[$0...].starts(with: "*/".utf8) }.map { $0 + 2 } ?? bytes.count
      } else {
        return Unicode.Scalar(bytes[index])
      }
    }
    return nil
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard peek() == scalar else { return false }
    index += 1
    return true
  }

  private func expected(_ thing: String) -> Fault {
    let found = String(decoding: bytes.dropFirst(index).prefix(4), as: UTF8.self).unicodeScalars.first
    return Fault(reason: "expected \(thing), found \(found.map { "'\($0.escaped(asASCII: true))'" } ?? "the end")")
  }
}
