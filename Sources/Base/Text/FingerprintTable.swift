/// A dictionary for keys that are hashes already, so that a look-up hashes nothing.
@usableFromInline package struct FingerprintTable<Value> {
  @usableFromInline struct Entry {
    @usableFromInline let key: UInt64
    @usableFromInline let value: Value

    @inlinable init(key: UInt64, value: Value) {
      self.key = key
      self.value = value
    }
  }

  /// How many slots the first entry brings, so that a small table does not grow several times.
  @inlinable static var firstSlotCount: Int { 16 }

  /// The slots. Their number is a power of two, and at most half are in use, so a search soon meets an empty one.
  @usableFromInline var entries: [Entry?] = []
  @usableFromInline var count = 0

  @inlinable package init() {}

  @inlinable package subscript(key: UInt64) -> Value? { entries.isEmpty ? nil : entries[place(of: key)]?.value }

  @inlinable package mutating func set(_ key: UInt64, to value: Value) {
    if 2 * count >= entries.count {
      let old = entries
      entries = Array(repeating: nil, count: max(Self.firstSlotCount, 2 * old.count))
      for case let entry? in old { entries[place(of: entry.key)] = entry }
    }
    let index = place(of: key)
    if entries[index] == nil { count += 1 }
    entries[index] = Entry(key: key, value: value)
  }

  /// The slot that holds `key`, or else the empty one where it belongs.
  @inlinable func place(of key: UInt64) -> Int {
    let mask = entries.count - 1
    // The key's halves are mixed, so that its high bits also have a say in a small table.
    var index = Int(truncatingIfNeeded: key ^ (key >> 32)) & mask
    while let other = entries[index]?.key, other != key { index = (index + 1) & mask }
    return index
  }
}

extension Sequence<UInt8> {
  /// The FNV-1a hash of the bytes, which is quick on short words and the same in every process.
  @inlinable package var fingerprint: UInt64 {
    let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
    let prime: UInt64 = 0x100_0000_01B3
    return reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime }
  }
}

extension [UInt8] {
  /// The fingerprint of the bytes in `range`, without the cost of making a slice.
  @inlinable package func fingerprint(of range: Range<Int>) -> UInt64 {
    withUnsafeBufferPointer { UnsafeBufferPointer(rebasing: $0[checked(range)]).fingerprint }
  }
}

extension FingerprintTable.Entry: Sendable where Value: Sendable {}
extension FingerprintTable: Sendable where Value: Sendable {}
