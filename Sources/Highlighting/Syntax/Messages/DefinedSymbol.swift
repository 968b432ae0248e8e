import Text

/// LSP's kinds of symbol, in the order of its numbers.
package enum SymbolKind: String, CaseIterable, Sendable {
  case file, module, namespace, package, `class`, method, property, field, constructor, `enum`, interface, function
  case variable, constant, string, number, boolean, array, object, key, null, enumMember, `struct`, event, `operator`
  case typeParameter

  /// The kind's number in LSP.
  package var number: Int { Self.allCases.prefix { $0 != self }.count + 1 }

  /// Whether the functions straight inside a symbol of this kind are methods.
  package var hasMethods: Bool { [.class, .struct, .interface, .enum, .object].contains(self) }
}

/// One entry of an outline, before the entries are nested.
package struct DefinedSymbol: Equatable, Sendable {
  package var range: Range<Int>
  /// Where the name is written. It lies in `range`.
  package let name: Range<Int>
  package let kind: SymbolKind

  package init(range: Range<Int>, name: Range<Int>, kind: SymbolKind) {
    self.range = range.hull(name)
    self.name = name
    self.kind = kind
  }

  /// Stretches each heading up to the next one whose level is no deeper. The headings are in the order of the text, and
  /// those that no other ends reach to `end`.
  package static func sections(of headings: [(symbol: Self, level: Int)], in text: Rope, end: (Self) -> Int) -> [Self] {
    var ends = headings.map { end($0.symbol) }
    var open: [Int] = []
    for (index, heading) in headings.enumerated() {
      while let last = open.last, headings[last].level >= heading.level {
        ends[last] = text.start(ofLine: text.line(at: heading.symbol.range.lowerBound))
        open.removeLast()
      }
      open.append(index)
    }
    return zip(headings.map(\.symbol), ends).map { symbol, end in
      let start = symbol.range.lowerBound
      return Self(range: text.withoutLineEnd(start..<max(start, end)), name: symbol.name, kind: symbol.kind)
    }
  }
}

extension DefinedSymbol: AnswerItem {
  var reach: Int { range.upperBound }

  func write(to writer: inout WireWriter) {
    writer.range(range)
    writer.range(name)
    writer.string(kind.rawValue)
  }

  init(from reader: inout WireReader) throws {
    let range = try reader.range()
    let name = try reader.range()
    guard let kind = SymbolKind(rawValue: try reader.string()) else { throw GarbledMessage() }
    self.init(range: range, name: name, kind: kind)
  }
}

extension Rope {
  /// A range without the line end that some nodes finish with, or half of it.
  package func withoutLineEnd(_ range: Range<Int>) -> Range<Int> {
    var range = range
    for byte in [UInt8.lineFeed, .carriageReturn] where !range.isEmpty && self[range.upperBound - 1] == byte {
      range = range.dropLast()
    }
    return range
  }
}
