import Text
import TreeSitter

/// Answers questions about one updated tree and the trees injected in it. The offsets of questions and answers count
/// from the document's start.
struct Answerer {
  /// A name, the definition that it stands for, and that definition's scope, which is nil for the file's.
  private struct ResolvedName: Hashable {
    let range: Range<Int>
    let definition: Range<Int>
    let scope: Range<Int>?
  }

  /// A tree can be very deep, so each gives at most this many of the innermost nodes around a range.
  private static let enclosingNodeLimit = 128
  /// An explanation is for people to read, so it names at most this many of the innermost nodes of each tree.
  private static let explainedNodeLimit = 64
  /// Each place where a file-level name is written costs a walk from the root, so past this many, near ones are joined.
  private static let searchedPlaceLimit = 1024

  private let placed: PlacedTree
  private var tree: LanguageTree { placed.tree }
  private var text: TreeText { placed.text }
  private var pass: Pass { placed.pass }

  init(_ placed: PlacedTree) { self.placed = placed }

  func answer(_ question: SyntaxQuestion) -> SyntaxAnswer {
    switch question {
    case .explanation(let offset): .explanation(trees(at: offset).map { $0.explanation(at: offset) })
    case .enclosingNodes(let range): .enclosingNodes(trees(at: range.lowerBound).flatMap { $0.nodes(holding: range) })
    case .symbols(let range): .symbols(SymbolFinder.symbols(touching: range, in: placed))
    case .textObjects(let range, let search):
      .textObjects(TextObjectFinder.objects(in: range, search: search, of: placed))
    case .uses(let offset): .uses(trees(at: offset).map { $0.uses(at: offset) }.last { !$0.isEmpty } ?? [])
    case .context(let offset): .context(placed.trees(at: offset).map { NodeContext(at: offset, in: $0) })
    case .pair(let offset): .pair(PairFinder.halves(at: offset, in: placed))
    case .prose(let range): .prose(Array(ProseFinder.prose(in: range, of: placed).ranges))
    case .indentation(let range): .indentation(LinePlacer.placements(in: range, of: placed))
    case .folds: .folds(placed.fromEachTree(FoldableNode.all))
    case .nestedDocuments: .nestedDocuments(fromEachTree { $0.nestedDocument() + $0.fencesInUnknownLanguages() })
    case .errors: .errors(syntaxErrors())
    }
  }

  /// Whether this tree or an injected one has a syntax error.
  func hasErrorInAnyTree() -> Bool { fromEachTree { [$0.tree.hasError] }.contains(true) }

  // MARK: Finding injected trees

  private func trees(at offset: Int) -> [Answerer] { placed.trees(at: offset).map(Answerer.init) }

  private func fromEachTree<Item>(_ items: (Answerer) -> [Item]) -> [Item] {
    placed.fromEachTree { items(Answerer($0)) }
  }

  private func inTree(_ range: Range<Int>) -> Range<Int> { placed.inTree(range) }

  private func inDocument(_ range: Range<Int>) -> Range<Int> { placed.inDocument(range) }

  // MARK: What this tree alone says

  private func explanation(at offset: Int) -> TreeExplanation {
    let place = inTree(offset..<offset + 1)
    let findings = tree.findings(in: place, text, pass)
    var canvas = Canvas(place, findings.highlights)
    let strokeWithoutLocals = canvas.stroke(at: place.lowerBound)
    Painter(tree, text, pass).paintLocals(findings, on: &canvas)
    let stroke = canvas.stroke(at: place.lowerBound)

    let highlights = findings.highlights + findings.conditionalHighlights.map(\.highlight)
    let winner = highlights.first { $0.stroke == stroke && $0.range.overlaps(place) }
    var source = TreeExplanation.Source.nothing
    if winner == nil {
      if stroke != strokeWithoutLocals { source = .locals }
    } else if let pattern = tree.language.syntax?.query.pattern(of: stroke) {
      source = .pattern("\(pattern.path):\(pattern.line)")
    }
    let nodes = (tree.root?.descendants(holding: place) ?? []).suffix(Self.explainedNodeLimit)
    return TreeExplanation(
      range: inDocument(winner?.range ?? nodes.last?.range ?? place), language: tree.language.name, source: source,
      nodes: nodes.map { $0.isNamed ? $0.type : $0.type.debugDescription })
  }

  private func nodes(holding range: Range<Int>) -> [Range<Int>] {
    let nodes = tree.root?.descendants(holding: inTree(range)) ?? []
    return nodes.suffix(Self.enclosingNodeLimit).map { inDocument($0.range) }
  }

  /// This tree as a nested document, or nothing if it is the document's own.
  private func nestedDocument() -> [NestedDocument] {
    guard let ranges = tree.ranges else { return [] }
    return [NestedDocument(language: tree.language.name, ranges: ranges.map(inDocument))]
  }

  /// Only in prose does the text say for certain that something is code. A heredoc's `EOF` names no language.
  private func fencesInUnknownLanguages() -> [NestedDocument] {
    guard tree.language.isProse else { return [] }
    return tree.unknownInjections(in: tree.extent(in: text), text, pass).map {
      NestedDocument(language: $0.name, ranges: $0.ranges.map(inDocument), isKnown: false)
    }
  }

  /// The outermost errors, each with the token that is missing, if that is the error.
  private func syntaxErrors() -> [SyntaxError] {
    var errors: [SyntaxError] = []
    /// Records a node that is an error, and returns whether there are errors to look for below it.
    func check(_ node: Node) -> Bool {
      guard node.isMissing || node.isError else { return node.hasError }
      errors.append(SyntaxError(range: inDocument(node.range), missing: node.isMissing ? node.type : nil))
      return false
    }
    if let root = tree.root, check(root) { root.visitDescendants(check) }
    return errors
  }

  /// The definition of the local at a position and its references, in the order of the text.
  private func uses(at offset: Int) -> [NameUse] {
    let place = inTree(offset..<offset)
    guard let target = resolvedNames(in: place).first(where: { $0.range.touches(place) }) else { return [] }
    let spelling = text.rope.bytes(in: inDocument(target.range))
    let area = target.scope.map { RangeSet($0) } ?? FileScope.places(of: [spelling], in: tree.extent(in: text), text)
    return Set(area.coarsened(to: Self.searchedPlaceLimit).ranges.flatMap(resolvedNames))
      .filter { $0.definition == target.definition }
      .sorted { $0.range.lowerBound < $1.range.lowerBound }
      .map { NameUse(range: inDocument($0.range), isDefinition: $0.range == $0.definition) }
  }

  /// The references in a range that have a definition, and then the definitions that are not also such references.
  private func resolvedNames(in range: Range<Int>) -> [ResolvedName] {
    let findings = tree.findings(in: range, text, pass)
    var resolver = LocalsResolver(findings, canvas: Canvas(range, findings.highlights), in: tree, text, pass)
    var names: [ResolvedName] = []
    for reference in findings.realReferences {
      guard let (definition, scope) = resolver.resolve(reference) else { continue }
      let definitionRange = definition.range.shifted(by: scope?.lowerBound ?? 0)
      names.append(ResolvedName(range: reference.range, definition: definitionRange, scope: scope))
    }
    let references = Set(names.map(\.range))
    for scope in Scope.all(in: findings) {
      for definition in scope.definitions {
        let range = definition.range.shifted(by: scope.range.lowerBound)
        if !references.contains(range) {
          names.append(ResolvedName(range: range, definition: range, scope: scope.range))
        }
      }
    }
    for definition in tree.fileLevelDefinitions(in: range, text, pass) where !references.contains(definition.range) {
      names.append(ResolvedName(range: definition.range, definition: definition.range, scope: nil))
    }
    return names
  }
}
