import Text
import Tokens

/// Tokens from outside: a language server's, or an editor's own.
struct SuppliedLayer {
  let name: LayerID
  var priority: Int
  let blend: Blend
  var store: TokenStore

  /// Text typed inside a token continues it. Any other new text has none until the source says so.
  mutating func apply(_ edit: TextEdit) {
    let isInside = store.tokens(in: edit.old.widened(by: 1)).first?.range.count == edit.old.count + 2
    store.apply(edit, filling: isInside && edit.newLength <= 32 ? nil : .plain)
  }
}

/// Tokens for a range of a text that may have been edited since.
package struct Supply {
  package var layer: LayerID
  /// Of two supplied layers, the higher is on top. All are above the lexer and the syntax layer.
  package var priority: Int
  package var blend: Blend
  package var range: Range<Int>
  /// Sorted, apart, and inside `range`.
  package var tokens: [Token]
  /// Whether the layer's earlier tokens in the range stay where no new one lies.
  package var merges = false
  package var editsSince = EditMap()

  package init(layer: LayerID, priority: Int = 0, blend: Blend, range: Range<Int>, tokens: [Token]) {
    (self.layer, self.priority, self.blend, self.range, self.tokens) = (layer, priority, blend, range, tokens)
  }
}

extension Highlighter {
  /// Tokens move with the edits made since, and one that an edit cut into is dropped.
  package func supply(_ supply: Supply, to document: Document) {
    let earlier = document.supplied.firstIndex { $0.name == supply.layer }.map { document.supplied.remove(at: $0) }
    var store = earlier?.store ?? TokenStore(length: document.text.count, filling: .plain)
    var changed = earlier?.priority ?? supply.priority == supply.priority ? RangeSet() : RangeSet(document.text.all)
    for (old, distance) in supply.editsSince.survivors(of: supply.range) {
      let range = old.shifted(by: distance).clamped(to: document.text.all)
      var tokens: [Token] = []
      for token in supply.tokens[supply.tokens.firstIndex(endingAfter: old.lowerBound)...] {
        guard token.range.upperBound <= old.upperBound else { break }
        if old.encloses(token.range) { tokens.add(token.range.shifted(by: distance).clamped(to: range), token.kind) }
      }
      if supply.merges { tokens = tokens.blended(over: store.tokens(in: range), .covering) }
      changed.formUnion(RangeSet(store.paint(range, with: tokens)))
    }
    document.supplied.append(
      SuppliedLayer(name: supply.layer, priority: supply.priority, blend: supply.blend, store: store))
    document.supplied.sort { ($0.priority, $0.name) < ($1.priority, $1.name) }
    document.markUnpublished(changed)
    activate(document)
  }

  package func removeLayer(_ name: LayerID, of document: Document) {
    guard let index = document.supplied.firstIndex(where: { $0.name == name }) else { return }
    document.markUnpublished(
      RangeSet(document.supplied.remove(at: index).store.tokens(in: document.text.all).map(\.range)))
    activate(document)
  }
}
