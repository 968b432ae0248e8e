import Text
import Tokens

/// Tokens for a range of a text that may have been edited since.
package struct Supply {
  package var layer: LayerID
  /// Of two supplied layers, the one with the higher priority is on top. All are above limn's own layers.
  package var priority: Int
  package var blend: Blend
  package var range: Range<Int>
  /// The tokens must be sorted, apart, and inside `range`.
  package var tokens: [Token]
  /// Whether the layer's earlier tokens in the range stay where no new one lies.
  package var merges = false
  package var editsSince = EditMap()

  package init(layer: LayerID, priority: Int = 0, blend: Blend, range: Range<Int>, tokens: [Token]) {
    self.layer = layer
    self.priority = priority
    self.blend = blend
    self.range = range
    self.tokens = tokens
  }
}

/// A layer whose tokens come from outside: from a language server, or from the editor.
struct SuppliedLayer {
  let id: LayerID
  let priority: Int
  let blend: Blend
  private(set) var store: TokenStore

  /// Makes the layer that a supply names, without the supply's tokens.
  init(for supply: Supply, keepingTokensOf earlier: SuppliedLayer?, length: Int) {
    id = supply.layer
    priority = supply.priority
    blend = supply.blend
    store = earlier?.store ?? TokenStore(length: length, filling: .plain)
  }

  /// Text that is typed inside a token continues it. Any other new text has no token until the source supplies one.
  mutating func apply(_ edit: TextEdit) {
    let surroundings = edit.old.widened(by: 1)
    let isInsideToken = store.tokens(in: surroundings).first?.range.count == surroundings.count
    store.apply(edit, filling: isInsideToken && edit.isTyped ? nil : .plain)
  }

  /// Takes in the tokens that no later edit has touched, and returns the bytes whose kind changed.
  mutating func paint(_ supply: Supply) -> RangeSet<Int> {
    var changed = RangeSet<Int>()
    for (old, distance) in supply.editsSince.survivors(of: supply.range) {
      let range = old.shifted(by: distance).clamped(to: 0..<store.length)
      var tokens: [Token] = []
      for token in supply.tokens[supply.tokens.firstIndex(endingAfter: old.lowerBound)...] {
        guard token.range.upperBound <= old.upperBound else { break }
        if old.encloses(token.range) { tokens.add(token.range.shifted(by: distance).clamped(to: range), token.kind) }
      }
      if supply.merges { tokens = tokens.blended(over: store.tokens(in: range), .covering) }
      changed.formUnion(RangeSet(store.paint(range, with: tokens)))
    }
    return changed
  }
}

extension TextEdit {
  /// A key or a completion brings no more bytes than this. Longer text counts as pasted.
  private static let typedByteLimit = 32

  /// Whether the new text is short enough to continue the token before it, until a layer knows better.
  var isTyped: Bool { newLength <= Self.typedByteLimit }
}
