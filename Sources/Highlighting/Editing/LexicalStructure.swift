import Engine
import Syntax
import Text
import Tokens

/// Symbols and text objects for a document with no tree, from its indentation, its brackets and its tokens.
struct LexicalStructure {
  /// Brackets, comments and headings are looked for this far on each side of a range.
  private static let reach = 1 << 12
  /// A symbol's name is looked for in this much of a block's first line.
  private static let headerByteLimit = 256
  /// The kind of symbol that a token in a block's first line stands for. The earlier row wins.
  private static let definitions: [(tokens: Set<String>, kind: SymbolKind)] = [
    (["function", "function.method", "constructor"], .function), (["type", "type.definition"], .class),
    (["module"], .module), (["property", "tag"], .key),
  ]
  /// A block whose first line has one of these tokens is a statement, and defines nothing.
  private static let statementTokens = ["keyword.conditional", "keyword.repeat", "keyword.exception", "keyword.return"]
  private static let statementWords: Set = [
    "if", "else", "elif", "elsif", "unless", "for", "foreach", "while", "until", "switch", "case", "try", "catch",
    "return",
  ]

  private let document: Document
  private var text: Rope { document.text }

  init(_ document: Document) { self.document = document }

  func symbols(touching range: Range<Int>) -> [DefinedSymbol] {
    LineBlocks(text: text).all(touching: range).compactMap(symbol) + sections(touching: range)
  }

  func textObjects(in range: Range<Int>) -> [TextObject] {
    var objects: [TextObject] = []
    func add(_ name: String, around: Range<Int>, inside: Range<Int>) {
      objects += [TextObject(range: around, name: "\(name).around"), TextObject(range: inside, name: "\(name).inside")]
    }
    for block in LineBlocks(text: text).all(touching: range) {
      add("block", around: block.range, inside: block.body)
      guard let kind = symbol(of: block)?.kind, kind == .function || kind == .class else { continue }
      add(kind.rawValue, around: block.range, inside: block.body)
    }
    let near = surroundings(of: range)
    let tokens = tokens(in: near)
    for comment in comments(among: tokens) { add("comment", around: comment, inside: comment) }
    for list in lists(in: near, tokens: tokens) {
      let whole = list[0]..<list[list.count - 1] + 1
      if text[list[0]] == UInt8(ascii: "(") {
        for item in items(between: list) { add("parameter", around: item.around, inside: item.inside) }
      } else if text[list[0]] == UInt8(ascii: "{"), text.line(at: whole.lowerBound) == text.line(at: whole.upperBound) {
        add("block", around: whole, inside: whole.dropFirst().dropLast())
      }
    }
    return TextObject.chosen(from: objects, for: range)
  }

  private func surroundings(of range: Range<Int>) -> Range<Int> {
    text.scalars(covering: range.widened(by: Self.reach).clamped(to: text.all))
  }

  private func tokens(in range: Range<Int>) -> [Token] {
    document.publish(range)
    return document.tokens(in: range).clipped(to: range)
  }

  // MARK: Symbols

  /// A block is a symbol if its first line has a token that names a definition. Other blocks count only at the margin.
  private func symbol(of block: LineBlock) -> DefinedSymbol? {
    let header = text.scalars(covering: block.header.prefix(Self.headerByteLimit))
    let tokens = tokens(in: header)
    let firstWord = String(text.string(in: header).drop { !$0.isLetter }.prefix { $0.isLetter || $0 == "_" })
    guard !Self.statementWords.contains(firstWord), tokens.kind(at: header.lowerBound).lineage.last != "comment",
      !tokens.contains(where: { Self.statementTokens.contains($0.kind.name) })
    else { return nil }
    for (names, kind) in Self.definitions {
      guard let name = tokens.first(where: { names.contains($0.kind.name) }) else { continue }
      return DefinedSymbol(range: block.range, name: name.range, kind: kind)
    }
    guard text[header.lowerBound - 1]?.isLineEnd != false, !firstWord.isEmpty else { return nil }
    let marks = text.bytes(in: header).reversed().prefix { " \t{([:=".utf8.contains($0) }.count
    return DefinedSymbol(range: block.range, name: header.dropLast(marks), kind: .namespace)
  }

  /// Each line with a heading starts a section.
  private func sections(touching range: Range<Int>) -> [DefinedSymbol] {
    var headings: [(symbol: DefinedSymbol, level: Int)] = []
    for token in tokens(in: surroundings(of: range)) where token.kind.name.hasPrefix("markup.heading") {
      guard token.range.lowerBound >= headings.last?.symbol.range.upperBound ?? 0 else { continue }
      let line = text.content(ofLine: text.line(at: token.range.lowerBound))
      let marks = text.bytes(in: line.prefix(Self.headerByteLimit)).prefix { "#=*-~ ".utf8.contains($0) }
      // A line of marks alone underlines a heading.
      guard marks.count < line.count else { continue }
      let level = token.kind.name.last?.wholeNumberValue ?? marks.count
      headings.append((DefinedSymbol(range: line, name: line.dropFirst(marks.count), kind: .string), level))
    }
    return DefinedSymbol.sections(of: headings, in: text) { _ in text.count }.filter { $0.range.touches(range) }
  }

  // MARK: Comments and lists

  /// The comments, joined where only white space with at most one line end lies between them.
  private func comments(among tokens: [Token]) -> [Range<Int>] {
    var comments: [Range<Int>] = []
    for token in tokens where token.kind.lineage.last == "comment" {
      var range = text.withoutLineEnd(token.range)
      if let last = comments.last, text.line(at: range.lowerBound) <= text.line(at: last.upperBound) + 1,
        text.bytes(in: last.upperBound..<range.lowerBound).allSatisfy({ $0 <= .space })
      {
        range = comments.removeLast().hull(range)
      }
      if !range.isEmpty { comments.append(range) }
    }
    return comments
  }

  /// For each pair of brackets in a range, the offsets of the opening one, of its commas and of the closing one.
  private func lists(in range: Range<Int>, tokens: [Token]) -> [[Int]] {
    var lists: [[Int]] = []
    var open: [[Int]] = []
    for (offset, byte) in zip(range, text.bytes(in: range))
    where "([{,}])".utf8.contains(byte) && !tokens.kind(at: offset).isText {
      if "([{".utf8.contains(byte) { open.append([]) }
      guard !open.isEmpty else { continue }
      open[open.count - 1].append(offset)
      if ")]}".utf8.contains(byte) { lists.append(open.removeLast()) }
    }
    return lists
  }

  /// The items of a list, each also with the comma after it. The last takes the comma before it.
  private func items(between marks: [Int]) -> [(around: Range<Int>, inside: Range<Int>)] {
    zip(marks, marks.dropFirst()).compactMap { before, after in
      let gap = before + 1..<after
      func isText(_ offset: Int) -> Bool { text[offset] ?? 0 > .space }
      guard let first = gap.first(where: isText), let last = gap.last(where: isText) else { return nil }
      let inside = first..<last + 1
      if after != marks.last { return (first..<after + 1, inside) }
      return (before == marks.first ? inside : before..<last + 1, inside)
    }
  }
}
