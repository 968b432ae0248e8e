/// Writes the parts of a `PackedGrammar`. Numbers take four bytes, with the lowest first.
struct PackWriter {
  private(set) var bytes: [UInt8] = []

  mutating func write(_ number: Int) { write(bits: UInt32(clamping: number)) }

  mutating func write(_ text: some Collection<UInt8>) {
    write(text.count)
    bytes += text
  }

  mutating func write(_ text: String) { write(text.utf8) }

  mutating func write(_ filter: StartFilter) {
    for set in filter.symbolSets + [filter.required] {
      write(bits: set.low)
      write(bits: set.high)
    }
  }

  private mutating func write(bits: some FixedWidthInteger) { withUnsafeBytes(of: bits.littleEndian) { bytes += $0 } }
}

/// Reads what a `PackWriter` wrote. Past the end it reads zeros, so that a damaged file cannot trap.
struct PackReader {
  static let numberBytes = MemoryLayout<UInt32>.size

  private let source: [UInt8]
  private(set) var offset: Int

  init(_ source: [UInt8], at offset: Int) {
    self.source = source
    self.offset = min(offset, source.count)
  }

  mutating func number() -> Int { Int(bits() as UInt32) }

  mutating func bytes() -> ArraySlice<UInt8> {
    let count = min(number(), source.count - offset)
    offset += count
    return source[(offset - count)..<offset]
  }

  mutating func string() -> String { String(decoding: bytes(), as: UTF8.self) }

  /// Reads a count, and as many elements.
  mutating func list<Element>(of element: (inout PackReader) -> Element) -> [Element] {
    let count = number()
    var elements: [Element] = []
    while elements.count < count, offset < source.count { elements.append(element(&self)) }
    return elements
  }

  mutating func filter() -> StartFilter {
    var filter = StartFilter()
    filter.previous = set()
    filter.first = set()
    filter.second = set()
    filter.third = set()
    filter.fourth = set()
    filter.firstNonBlank = set()
    filter.required = set()
    return filter
  }

  private mutating func set() -> ASCIISet { ASCIISet(low: bits(), high: bits()) }

  @inline(__always)
  private mutating func bits<Bits: FixedWidthInteger & BitwiseCopyable>() -> Bits {
    let start = offset
    offset = min(source.count, start + MemoryLayout<Bits>.size)
    guard offset - start == MemoryLayout<Bits>.size else { return 0 }
    return source.withUnsafeBytes { Bits(littleEndian: $0.loadUnaligned(fromByteOffset: start, as: Bits.self)) }
  }
}
