import Text

/// The bytes of a message between the front process and a worker are not what they should be.
/// A grammar can corrupt its process, so nothing that a worker sends is trusted.
package struct GarbledMessage: Error {}

/// A frame starts with the length of its content in this many bytes, the lowest first.
private let headerBytes = 4

/// Makes a frame. Its content is numbers in LEB128: seven bits in each byte, and the top bit set if more bytes follow.
struct WireWriter {
  private var bytes = ByteBuffer()

  init() { bytes += [UInt8](repeating: 0, count: headerBytes) }

  var frame: [UInt8] {
    consuming get {
      var frame = bytes.finish()
      let length = frame.count - headerBytes
      for index in 0..<headerBytes { frame[index] = UInt8(truncatingIfNeeded: length >> (8 * index)) }
      return frame
    }
  }

  /// A negative number is written as 0.
  mutating func number(_ number: Int) {
    var rest = UInt(max(0, number))
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  mutating func flag(_ flag: Bool) { number(flag ? 1 : 0) }

  mutating func tag(_ tag: some RawRepresentable<Int>) { number(tag.rawValue) }

  mutating func range(_ range: Range<Int>) {
    number(range.lowerBound)
    number(range.count)
  }

  mutating func blob(_ blob: [UInt8]) {
    number(blob.count)
    bytes += blob
  }

  mutating func string(_ string: String) { blob(Array(string.utf8)) }

  mutating func optional<Value>(_ value: Value?, _ write: (inout WireWriter, Value) -> Void) {
    flag(value != nil)
    if let value { write(&self, value) }
  }

  mutating func list<Element>(_ list: [Element], _ write: (inout WireWriter, Element) -> Void) {
    number(list.count)
    for element in list { write(&self, element) }
  }

  mutating func strings(_ strings: [String]) { list(strings) { $0.string($1) } }

  mutating func ranges(_ ranges: [Range<Int>]) { list(ranges) { $0.range($1) } }
}

/// Reads the content of a frame that `WireWriter` made. Each method throws `GarbledMessage` if the bytes do not fit.
struct WireReader {
  /// A number has at most this many bits, so that sums of a few cannot overflow.
  private static let numberBitLimit = 42

  private let bytes: [UInt8]
  private var index = 0

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  mutating func number() throws -> Int {
    var number = 0
    var shift = 0
    while index < bytes.count, shift < Self.numberBitLimit {
      let byte = bytes[index]
      index += 1
      number |= Int(byte & 0x7F) << shift
      if byte < 0x80 { return number }
      shift += 7
    }
    throw GarbledMessage()
  }

  mutating func flag() throws -> Bool { try number() != 0 }

  mutating func tag<Tag: RawRepresentable<Int>>(_: Tag.Type) throws -> Tag {
    guard let tag = Tag(rawValue: try number()) else { throw GarbledMessage() }
    return tag
  }

  /// Reads a range whose start counts from `origin`.
  mutating func range(after origin: Int = 0) throws -> Range<Int> {
    let start = try origin + number()
    return try start..<start + number()
  }

  /// Reads a count of things that each take at least a byte, so a false one cannot claim much memory.
  mutating func count() throws -> Int {
    let count = try number()
    guard count <= bytes.count - index else { throw GarbledMessage() }
    return count
  }

  mutating func blob() throws -> ArraySlice<UInt8> {
    let count = try count()
    index += count
    return bytes[index - count..<index]
  }

  mutating func string() throws -> String { String(decoding: try blob(), as: UTF8.self) }

  mutating func optional<Value>(_ read: (inout WireReader) throws -> Value) throws -> Value? {
    try flag() ? read(&self) : nil
  }

  mutating func list<Element>(_ read: (inout WireReader) throws -> Element) throws -> [Element] {
    try (0..<count()).map { _ in try read(&self) }
  }

  mutating func strings() throws -> [String] { try list { try $0.string() } }

  mutating func ranges() throws -> [Range<Int>] { try list { try $0.range() } }
}

extension [UInt8] {
  /// Takes the first frame's content off the front, if all of it is there.
  package mutating func takeFrame() -> [UInt8]? {
    guard count >= headerBytes else { return nil }
    let length = (0..<headerBytes).reduce(0) { $0 | Int(self[$1]) << (8 * $1) }
    let end = headerBytes + length
    guard count >= end else { return nil }
    defer { self = Array(self[end...]) }
    return Array(self[headerBytes..<end])
  }
}
