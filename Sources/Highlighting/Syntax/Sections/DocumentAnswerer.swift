import Text

/// Answers questions about a whole document, by putting them to the trees of the parts that they concern.
struct DocumentAnswerer {
  let text: Rope
  let pass: Pass
  private let reader: PartReader

  init(_ reader: PartReader, _ text: Rope, _ pass: Pass) {
    self.reader = reader
    self.text = text
    self.pass = pass
  }

  func answer(_ question: SyntaxQuestion) -> SyntaxAnswer {
    switch question {
    case .explanation(let offset): .explanation(read(around: offset..<offset) { Answerer($0).explanations(at: offset) })
    case .enclosingNodes(let range): .enclosingNodes(read(around: range) { enclosingNodes(range, in: $0) })
    case .symbols(let range): .symbols(symbols(touching: range))
    case .textObjects(let range, let search): .textObjects(textObjects(in: range, search: search))
    case .uses(let offset): .uses(UseFinder.uses(at: offset, in: self))
    case .context(let offset):
      .context(read(around: offset..<offset) { $0.trees(at: offset).map { NodeContext(at: offset, in: $0) } })
    case .pair(let offset): .pair(read(around: offset..<offset) { PairFinder.halves(at: offset, in: $0) })
    case .prose(let range): .prose(prose(in: range))
    case .indentation(let range):
      .indentation(read(around: withCodeAround(range)) { LinePlacer.placements(in: range, of: $0) })
    case .folds: .folds(fromEachPart(touching: text.all) { $0.fromEachTree(FoldableNode.all) })
    case .nestedDocuments: .nestedDocuments(fromEachPart(touching: text.all) { Answerer($0).nestedDocuments() })
    case .errors: .errors(fromEachPart(touching: text.all) { Answerer($0).syntaxErrors() })
    }
  }

  /// Calls `body` with one tree that holds all of a range.
  func read<Value>(around range: Range<Int>, _ body: (PlacedTree) -> Value) -> Value {
    reader.read(reader.span(around: range, in: text), of: text, pass, body)
  }

  func part(at offset: Int) -> Range<Int> { reader.span(around: offset..<offset, in: text) }

  /// Joins what the trees of some parts give.
  func fromEach<Item>(of parts: [Range<Int>], _ items: (PlacedTree) -> [Item]) -> [Item] {
    // A position between two parts touches both.
    let isPassing = parts.count > 2
    return parts.flatMap { reader.read($0, of: text, isPassing: isPassing, pass, items) }
  }

  private func fromEachPart<Item>(touching range: Range<Int>, _ items: (PlacedTree) -> [Item]) -> [Item] {
    fromEach(of: reader.parts(touching: range, in: text), items)
  }

  /// The root of a part is no node of the document.
  private func enclosingNodes(_ range: Range<Int>, in placed: PlacedTree) -> [Range<Int>] {
    Answerer(placed).enclosingNodes(of: range, withRoot: placed.extent == text.all)
  }

  private func symbols(touching range: Range<Int>) -> [DefinedSymbol]? {
    let found = fromEachPart(touching: range) { [SymbolFinder.symbols(touching: range, in: $0)] }
    return found.allSatisfy { $0 == nil } ? nil : found.flatMap { $0 ?? [] }
  }

  private func textObjects(in range: Range<Int>, search: TextObjectSearch?) -> [TextObject]? {
    func objects(in range: Range<Int>) -> [TextObject] {
      TextObject.chosen(
        from: fromEachPart(touching: range) { TextObjectFinder.objects(near: range, of: $0) }, for: range)
    }
    let nearest = search.map { [$0.run(from: range.lowerBound, in: text, objects: objects)].compactMap { $0 } }
    let found = nearest ?? objects(in: range)
    return found.isEmpty && read(around: range.prefix(0)) { $0.query(.textobjects) == nil } ? nil : found
  }

  private func prose(in range: Range<Int>) -> [Range<Int>] {
    let found = fromEachPart(touching: range) {
      Array(ProseFinder.prose(in: range.clamped(to: $0.extent), of: $0).ranges)
    }
    return Array(RangeSet(found).ranges)
  }

  /// A line is placed by the code above it, and a blank one also by the code below.
  private func withCodeAround(_ range: Range<Int>) -> Range<Int> {
    let lines = text.lines(around: range)
    let start = text.previousVisibleByte(before: lines.lowerBound) ?? 0
    return start..<max(start, text.nextVisibleByte(from: range.upperBound))
  }
}
