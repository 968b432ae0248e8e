import Text
import TreeSitter

/// Answers about a tree's shape. Their ranges count from the document's start.
extension Layer {
  /// Calls `body` with this layer and all inside it.
  func forEachLayer(_ text: TreeText, _ pass: Pass, _ body: (Layer, TreeText) -> Void) {
    body(self, text)
    forEachInjected(findings(in: extent(in: text), text, pass), in: extent(in: text), text, pass) { layer, _ in
      layer.forEachLayer(text.shifted(by: layer.origin), pass, body)
    }
  }

  /// Each part of each injection, labelled with its language and the injection's number.
  func nestedDocuments(_ text: TreeText, _ pass: Pass) -> [SyntaxFact] {
    var (facts, number): ([SyntaxFact], Int) = ([], 0)
    forEachLayer(text, pass) { layer, text in
      number += 1
      facts += (layer.ranges ?? []).map {
        SyntaxFact(range: $0.shifted(by: text.origin), labels: [layer.language.name, String(number)])
      }
    }
    return facts
  }

  /// Named nodes that span lines, labelled with their type.
  func folds(_ text: TreeText, _ pass: Pass) -> [SyntaxFact] {
    var facts: [SyntaxFact] = []
    forEachLayer(text, pass) { layer, text in
      layer.tree?.root.visitDescendants { node in
        guard node.spansLines else { return false }
        if node.isNamed { facts.append(SyntaxFact(range: node.range.shifted(by: text.origin), labels: [node.type])) }
        return true
      }
    }
    return facts
  }

  /// In the document's own language, labelled with what is missing, if that is the error.
  func syntaxErrors() -> [SyntaxFact] {
    var facts: [SyntaxFact] = []
    let check = { (node: Node) -> Bool in
      guard node.isMissing || node.type == "ERROR" else { return node.hasError }
      facts.append(SyntaxFact(range: node.range, labels: node.isMissing ? [node.type] : []))
      return false
    }
    if let root = tree?.root, check(root) { root.visitDescendants(check) }
    return facts
  }

  /// The definition of the local at a position, labelled as such, and its references.
  func uses(at offset: Int, _ text: TreeText, _ pass: Pass) -> [SyntaxFact] {
    func resolved(in range: Range<Int>) -> [(name: Range<Int>, definition: Range<Int>, scope: Range<Int>)] {
      let findings = findings(in: range, text, pass)
      var resolver = Resolver(layer: self, findings: findings, canvas: findings.canvas(range), text: text, pass: pass)
      let references = findings.realReferences.compactMap { name in
        resolver.resolve(name).map { (name.range, $0.definition.range.shifted(by: $0.scope.lowerBound), $0.scope) }
      }
      let definitions = Scopes(findings).all.flatMap { scope in
        scope.definitions.map { $0.range.shifted(by: scope.range.lowerBound) }.map { ($0, $0, scope.range) }
      }
      return references + definitions.filter { definition in !references.contains { $0.0 == definition.0 } }
    }
    let place = (offset..<offset).shifted(by: -text.origin)
    guard let target = resolved(in: place).first(where: { $0.name.touches(place) }) else { return [] }
    return resolved(in: target.scope).filter { $0.definition == target.definition }.sorted {
      $0.name.lowerBound < $1.name.lowerBound
    }
    .map { SyntaxFact(range: $0.name.shifted(by: text.origin), labels: $0.name == $0.definition ? ["definition"] : []) }
  }
}
