import Text
import TreeSitter

extension Layer {
  /// The answer's ranges count from the document's start.
  func answer(_ question: SyntaxQuestion, _ text: TreeText, _ pass: Pass) -> [SyntaxFact] {
    switch question.topic {
    case .explanation: explanation(at: question.range.lowerBound, text, pass)
    case .folds: folds(text, pass)
    case .nestedDocuments: nestedDocuments(text, pass)
    case .errors: syntaxErrors()
    case .uses:
      layers(at: question.range.lowerBound, text, pass).map { $0.uses(at: question.range.lowerBound, $1, pass) }.last {
        !$0.isEmpty
      } ?? []
    case .nodes:
      layers(at: question.range.lowerBound, text, pass).flatMap { layer, text in
        (layer.tree?.root.descendants(holding: question.range.shifted(by: -text.origin)) ?? []).suffix(128)
          .map { SyntaxFact(range: $0.range.shifted(by: text.origin), labels: []) }
      }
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

  /// The labels are the language, then the pattern's file and line, then the node types from the root down.
  private func explanation(at offset: Int, _ text: TreeText, _ pass: Pass) -> [SyntaxFact] {
    layers(at: offset, text, pass).map { layer, text in
      let place = (offset..<offset + 1).shifted(by: -text.origin)
      let findings = layer.findings(in: place, text, pass)
      var canvas = findings.canvas(place)
      let captured = canvas.stroke(at: place.lowerBound)
      layer.paintLocals(findings, on: &canvas, text, pass)
      let stroke = canvas.stroke(at: place.lowerBound)

      let highlights = findings.highlights + findings.conditionalHighlights.map(\.highlight)
      let winner = highlights.first { $0.stroke == stroke && $0.range.overlaps(place) }
      var source = winner == nil && stroke != captured ? "locals" : ""
      if let query = layer.language.syntax?.query, winner != nil,
        let slot = query.tables.slots.first(where: { $0.rank == stroke.rank && $0.role == .highlight(stroke.kind) })
      {
        source = "\(query.patterns[slot.pattern].origin.path):\(query.patterns[slot.pattern].origin.line)"
      }
      let nodes = (layer.tree?.root.descendants(holding: place) ?? []).suffix(64)
      let range = winner?.range ?? nodes.last?.range ?? place
      return SyntaxFact(
        range: range.shifted(by: text.origin),
        labels: [layer.language.name, source] + nodes.map { $0.isNamed ? $0.type : $0.type.debugDescription })
    }
  }
}
