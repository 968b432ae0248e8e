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

  func nestedDocuments(_ text: TreeText, _ pass: Pass) -> [NestedDocument] {
    var documents: [NestedDocument] = []
    forEachLayer(text, pass) { layer, text in
      guard let ranges = layer.ranges else { return }
      documents.append(
        NestedDocument(language: layer.language.name, ranges: ranges.map { $0.shifted(by: text.origin) }))
    }
    return documents
  }

  func folds(_ text: TreeText, _ pass: Pass) -> [FoldableNode] {
    var facts: [FoldableNode] = []
    forEachLayer(text, pass) { layer, text in
      layer.tree?.root.visitDescendants { node in
        guard node.spansLines else { return false }
        if node.isNamed { facts.append(FoldableNode(range: node.range.shifted(by: text.origin), type: node.type)) }
        return true
      }
    }
    return facts
  }

  /// In the document's own language, labelled with what is missing, if that is the error.
  func syntaxErrors() -> [SyntaxError] {
    var facts: [SyntaxError] = []
    let check = { (node: Node) -> Bool in
      guard node.isMissing || node.type == "ERROR" else { return node.hasError }
      facts.append(SyntaxError(range: node.range, missing: node.isMissing ? node.type : nil))
      return false
    }
    if let root = tree?.root, check(root) { root.visitDescendants(check) }
    return facts
  }

  /// The definition of the local at a position, labelled as such, and its references.
  func uses(at offset: Int, _ text: TreeText, _ pass: Pass) -> [NameUse] {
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
    .map { NameUse(range: $0.name.shifted(by: text.origin), isDefinition: $0.name == $0.definition) }
  }
}
