import Text
import TreeSitter

/// A tree's text, with a flat copy of the part around a walk's range, from which most nodes are read.
struct NearbyText {
  /// How far the copy reaches past the range on each side, so that it holds the names that the range cuts.
  private static let margin = 64

  let whole: TreeText
  private let copy: [UInt8]
  private let copiedRange: Range<Int>
  /// Several patterns ask for the same node's fingerprint in a row, so the last one is kept.
  private var lastRange = 0..<0
  private var lastFingerprint = [UInt8]().fingerprint

  init(_ text: TreeText, around range: Range<Int>) {
    let inRope = range.widened(by: Self.margin).shifted(by: text.origin).clamped(to: text.rope.all)
    whole = text
    copy = text.rope.bytes(in: inRope)
    copiedRange = inRope.shifted(by: -text.origin)
  }

  func bytes(in range: Range<Int>) -> ArraySlice<UInt8> {
    guard copiedRange.encloses(range) else { return whole.rope.bytes(in: range.shifted(by: whole.origin))[...] }
    return copy[range.shifted(by: -copiedRange.lowerBound)]
  }

  mutating func fingerprint(of range: Range<Int>) -> UInt64 {
    guard range != lastRange else { return lastFingerprint }
    lastRange = range
    if copiedRange.encloses(range) {
      lastFingerprint = copy.fingerprint(of: range.shifted(by: -copiedRange.lowerBound))
    } else {
      lastFingerprint = bytes(in: range).fingerprint
    }
    return lastFingerprint
  }
}
