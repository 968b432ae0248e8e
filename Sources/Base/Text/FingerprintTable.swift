/// A dictionary for keys that are hashes already, so that a look-up hashes nothing.
@usableFromInline package struct FingerprintTable<Value> {
  /// A power of two, and at most half full.
  @usableFromInline var entries: [(key: UInt64, value: Value)?] = []
  @usableFromInline var count = 0

  @inlinable package init() {}

  @inlinable package subscript(key: UInt64) -> Value? { entries.isEmpty ? nil : entries[place(of: key)]?.value }

  @inlinable package mutating func set(_ key: UInt64, to value: Value) {
    if 2 * count >= entries.count {
      let old = entries
      entries = Array(repeating: nil, count: max(16, 2 * old.count))
      for case let entry? in old { entries[place(of: entry.key)] = entry }
    }
    let index = place(of: key)
    if entries[index] == nil { count += 1 }
    entries[index] = (key, value)
  }

  @inlinable func place(of key: UInt64) -> Int {
    var index = Int(truncatingIfNeeded: key ^ key >> 32) & (entries.count - 1)
    while let other = entries[index]?.key, other != key { index = (index + 1) & (entries.count - 1) }
    return index
  }
}

extension Sequence<UInt8> {
  /// FNV-1a: quick on short words, and the same in every process.
  @inlinable package var fingerprint: UInt64 {
    reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}

extension [UInt8] {
  /// That of a slice, without the cost of making one.
  @inlinable package func fingerprint(of range: Range<Int>) -> UInt64 {
    withUnsafeBufferPointer { UnsafeBufferPointer(rebasing: $0[checked(range)]).fingerprint }
  }

  /// Unsafe buffers check no bounds in a release build.
  @inlinable package func checked(_ range: Range<Int>) -> Range<Int> {
    precondition(range.lowerBound >= 0 && range.upperBound <= count)
    return range
  }
}

extension FingerprintTable: Sendable where Value: Sendable {}
