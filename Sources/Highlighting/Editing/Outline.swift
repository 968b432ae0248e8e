import Engine
import Syntax
import Text

/// A symbol with its name, and the symbols inside it.
package struct OutlineEntry: Equatable, Sendable {
  /// Each level nests JSON two levels deeper, and parsers limit that depth. Deeper symbols are left out.
  private static let depthLimit = 48
  /// A name can be a long selector or heading, and only this much of it is kept.
  private static let nameByteLimit = 256

  package let name: String
  package let kind: SymbolKind
  package let range: Range<Int>
  package let nameRange: Range<Int>
  package private(set) var children: [OutlineEntry] = []

  private init(_ symbol: DefinedSymbol, in parent: OutlineEntry?, text: Rope) {
    name = Self.name(in: text.string(in: text.scalars(covering: symbol.name.prefix(Self.nameByteLimit))))
    kind = symbol.kind == .function && parent?.kind.hasMethods == true ? .method : symbol.kind
    range = symbol.range
    nameRange = symbol.name
  }

  /// Nests symbols by their ranges. Two with the same range stand side by side.
  fileprivate static func nest(_ symbols: [DefinedSymbol], in text: Rope) -> [OutlineEntry] {
    var roots: [OutlineEntry] = []
    var open: [OutlineEntry] = []
    func closeInnermost() {
      let entry = open.removeLast()
      if open.isEmpty { roots.append(entry) } else { open[open.count - 1].children.append(entry) }
    }
    let outerFirst = symbols.sorted {
      ($0.range.lowerBound, $1.range.upperBound, $0.name.lowerBound)
        < ($1.range.lowerBound, $0.range.upperBound, $1.name.lowerBound)
    }
    for symbol in outerFirst {
      while let last = open.last?.range, !last.encloses(symbol.range) || last == symbol.range { closeInnermost() }
      guard open.count < depthLimit else { continue }
      let entry = OutlineEntry(symbol, in: open.last, text: text)
      if !entry.name.isEmpty { open.append(entry) }
    }
    while !open.isEmpty { closeInnermost() }
    return roots
  }

  /// A name on one line, and without the quotes around it unless they are all that it has.
  private static func name(in written: String) -> String {
    let name = written.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    guard let quote = name.first, "\"'".contains(quote), name.last == quote else { return name }
    let inner = name.dropFirst().dropLast()
    return inner.allSatisfy(\.isWhitespace) || inner.contains(quote) ? name : String(inner)
  }
}

/// These take the trees' answer to the question of the same name, and turn to `LexicalStructure` if there is none.
extension Document {
  /// The nested symbols that touch a range.
  package func outline(touching range: Range<Int>, from answer: SyntaxAnswer?) -> [OutlineEntry] {
    if case .symbols(let symbols?) = answer { return OutlineEntry.nest(symbols, in: text) }
    return OutlineEntry.nest(LexicalStructure(self).symbols(touching: range.clamped(to: text.all)), in: text)
  }

  /// The symbols that hold a position, from the outermost inwards. Where two meet, the later counts.
  package func symbols(around offset: Int, from answer: SyntaxAnswer?) -> [OutlineEntry] {
    guard let outermost = outline(touching: offset..<offset, from: answer).last else { return [] }
    return Array(sequence(first: outermost) { $0.children.last })
  }

  /// The text objects in a range, or with a `search` the one nearest to its start.
  package func textObjects(in range: Range<Int>, search: TextObjectSearch?, from answer: SyntaxAnswer?) -> [TextObject]
  {
    if case .textObjects(let objects?) = answer { return objects }
    let lexical = LexicalStructure(self)
    let range = range.clamped(to: text.all)
    guard let search else { return lexical.textObjects(in: range) }
    return [search.run(from: range.lowerBound, in: text, objects: lexical.textObjects)].compactMap { $0 }
  }
}
