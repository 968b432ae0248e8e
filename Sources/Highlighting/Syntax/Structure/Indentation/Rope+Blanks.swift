import Text

extension Rope {
  /// The first byte from an offset on that is neither a space nor a tab, or the end of the text.
  package func skippingBlanks(from offset: Int) -> Int { firstOffset(from: offset) { !$0.isSpaceOrTab } }

  /// The first byte from an offset on that is no white space, or the end of the text.
  func nextVisibleByte(from offset: Int) -> Int { firstOffset(from: offset) { $0 > .space } }

  /// The last byte before an offset that is no white space.
  package func previousVisibleByte(before offset: Int) -> Int? { lastOffset(before: offset) { $0 > .space } }

  /// Whether only spaces and tabs stand before an offset on its line.
  func hasOnlyBlanks(before offset: Int) -> Bool {
    lastOffset(before: offset) { !$0.isSpaceOrTab }.flatMap { self[$0] }?.isLineEnd ?? true
  }

  private func firstOffset(from offset: Int, where isWanted: (UInt8) -> Bool) -> Int {
    var offset = offset
    while offset < count {
      let (bytes, start) = chunk(at: offset)
      if let index = bytes[(offset - start)...].firstIndex(where: isWanted) { return start + index }
      offset = start + bytes.count
    }
    return count
  }

  private func lastOffset(before offset: Int, where isWanted: (UInt8) -> Bool) -> Int? {
    var offset = min(offset, count)
    while offset > 0 {
      let (bytes, start) = chunk(at: offset - 1)
      if let index = bytes[..<(offset - start)].lastIndex(where: isWanted) { return start + index }
      offset = start
    }
    return nil
  }
}

extension UInt8 {
  fileprivate var isSpaceOrTab: Bool { self == .space || self == UInt8(ascii: "\t") }
}
