import Text
import TreeSitter

extension Layer {
  /// The answer's ranges count from the document's start.
  func answer(_ question: SyntaxQuestion, _ text: TreeText, _ pass: Pass) -> SyntaxAnswer {
    switch question {
    case .explanation(let offset): .explanation(explanation(at: offset, text, pass))
    case .folds: .folds(folds(text, pass))
    case .nestedDocuments: .nestedDocuments(nestedDocuments(text, pass))
    case .errors: .errors(syntaxErrors())
    case .uses(let offset):
      .uses(layers(at: offset, text, pass).map { $0.uses(at: offset, $1, pass) }.last { !$0.isEmpty } ?? [])
    case .enclosingNodes(let range):
      .enclosingNodes(
        layers(at: range.lowerBound, text, pass).flatMap { layer, text in
          (layer.tree?.root.descendants(holding: range.shifted(by: -text.origin)) ?? []).suffix(128)
            .map { $0.range.shifted(by: text.origin) }
        })
    }
  }

  /// Whether this tree or an injected one has a syntax error.
  func hasError(_ text: TreeText, _ pass: Pass) -> Bool {
    var found = false
    forEachLayer(text, pass) { layer, _ in found = found || layer.tree?.root.hasError == true }
    return found
  }

  /// The layers that hold a byte, from this one inwards.
  func layers(at offset: Int, _ text: TreeText, _ pass: Pass) -> [(layer: Layer, text: TreeText)] {
    let place = (offset..<offset + 1).shifted(by: -text.origin)
    var inner: [(layer: Layer, text: TreeText)] = []
    forEachInjected(findings(in: place, text, pass), in: place, text, pass) { layer, _ in
      inner = layer.layers(at: offset, text.shifted(by: layer.origin), pass)
    }
    return [(self, text)] + inner
  }

  private func explanation(at offset: Int, _ text: TreeText, _ pass: Pass) -> [TreeExplanation] {
    layers(at: offset, text, pass).map { layer, text in
      let place = (offset..<offset + 1).shifted(by: -text.origin)
      let findings = layer.findings(in: place, text, pass)
      var canvas = findings.canvas(place)
      let captured = canvas.stroke(at: place.lowerBound)
      layer.paintLocals(findings, on: &canvas, text, pass)
      let stroke = canvas.stroke(at: place.lowerBound)

      let highlights = findings.highlights + findings.conditionalHighlights.map(\.highlight)
      let winner = highlights.first { $0.stroke == stroke && $0.range.overlaps(place) }
      var source: TreeExplanation.Source = winner == nil && stroke != captured ? .locals : .nothing
      if let query = layer.language.syntax?.query, winner != nil,
        let slot = query.tables.slots.first(where: { $0.rank == stroke.rank && $0.role == .highlight(stroke.kind) })
      {
        source = .pattern("\(query.patterns[slot.pattern].origin.path):\(query.patterns[slot.pattern].origin.line)")
      }
      let nodes = (layer.tree?.root.descendants(holding: place) ?? []).suffix(64)
      let range = winner?.range ?? nodes.last?.range ?? place
      return TreeExplanation(
        range: range.shifted(by: text.origin),
        language: layer.language.name, source: source,
        nodes: nodes.map { $0.isNamed ? $0.type : $0.type.debugDescription })
    }
  }
}
