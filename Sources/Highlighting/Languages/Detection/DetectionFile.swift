import Platform

/// What detection takes from Linguist, in a file of which a run reads only the sections that it needs.
///
/// The file starts with `signature` and the number of its sections. A `HashedTable` follows, which gives each section's
/// place by its name, and then come the sections. All numbers have eight bytes, the lowest first.
package struct DetectionFile: Sendable {
  /// A file of another version counts as missing.
  private static let signature = Array("limn detection 1".utf8)
  /// Linguist's data takes about 3 MB. A greater number in the file means that it is damaged.
  private static let mostBytes = 64 << 20
  /// A section's place is one number, which has the offset above this many bits and the length in them.
  private static let lengthBits = 32

  private let path: String
  private let places: HashedTable

  /// Returns nil if the file is missing, damaged or of another version.
  package init?(path: String) {
    let headerBytes = Self.signature.count + HashedTable.numberBytes
    guard let header = try? Files.read(path, range: 0..<headerBytes), header.count == headerBytes,
      header.starts(with: Self.signature),
      case let count = HashedTable.number(in: header, at: Self.signature.count),
      (0...Self.mostBytes / HashedTable.rowBytes).contains(count),
      let rows = try? Files.read(path, range: headerBytes..<headerBytes + count * HashedTable.rowBytes)
    else { return nil }
    self.path = path
    places = HashedTable(bytes: rows)
  }

  /// Returns the file's bytes. The keys of `rules` are extensions, and those of `samples` are Linguist's titles.
  package static func bytes(rules: [String: ExtensionRules], samples: [String: TokenWeights]) -> [UInt8] {
    let sections =
      rules.map { (name: "rules \($0)", bytes: $1.bytes) } + samples.map { (name: "samples \($0)", bytes: $1.bytes) }
    let start = signature.count + HashedTable.numberBytes + sections.count * HashedTable.rowBytes
    var places: [String: Int] = [:]
    var body: [UInt8] = []
    for section in sections.sorted(by: { $0.name < $1.name }) {
      places[section.name] = (start + body.count) << lengthBits | section.bytes.count
      body += section.bytes
    }
    return signature + HashedTable.bytes(of: sections.count) + HashedTable(places).bytes + body
  }

  /// Returns the rules for an extension in lower case, without its dot.
  package func rules(forExtension suffix: String) -> ExtensionRules? {
    section("rules \(suffix)").map(ExtensionRules.init(bytes:))
  }

  package func weights(ofTitle title: String) -> TokenWeights? {
    section("samples \(title)").map(TokenWeights.init(bytes:))
  }

  private func section(_ name: String) -> [UInt8]? {
    guard let place = places[HashedTable.key(name.utf8)] else { return nil }
    let (offset, length) = place.quotientAndRemainder(dividingBy: 1 << Self.lengthBits)
    guard place >= 0, offset + length <= Self.mostBytes,
      let bytes = try? Files.read(path, range: offset..<offset + length), bytes.count == length
    else { return nil }
    return bytes
  }
}

/// Numbers by name, as bytes that are searched with no decoding. Each row has a name's hash and then its number, and
/// the rows are sorted by hash. With 64 bits, it is safe to take equal hashes for equal names.
struct HashedTable {
  static let numberBytes = 8
  static let rowBytes = 2 * numberBytes

  let bytes: [UInt8]

  init(bytes: [UInt8]) { self.bytes = bytes }

  init(_ numbers: [String: Int]) {
    let rows = numbers.map { (key: Self.key($0.utf8), number: $1) }.sorted { $0.key < $1.key }
    bytes = rows.flatMap { Self.bytes(of: $0.key) + Self.bytes(of: $0.number) }
  }

  /// Returns a name's hash. This is FNV-1a, since Swift's own hash differs from run to run.
  static func key(_ name: some Sequence<UInt8>) -> Int {
    Int(truncatingIfNeeded: name.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 })
  }

  subscript(key: Int) -> Int? {
    var low = 0
    var high = bytes.count / Self.rowBytes
    while low < high {
      let middle = (low + high) / 2
      let found = Self.number(in: bytes, at: middle * Self.rowBytes)
      if found == key { return Self.number(in: bytes, at: middle * Self.rowBytes + Self.numberBytes) }
      if found < key { low = middle + 1 } else { high = middle }
    }
    return nil
  }

  static func number(in bytes: [UInt8], at offset: Int) -> Int {
    bytes[offset..<offset + numberBytes].withUnsafeBytes { Int(littleEndian: $0.loadUnaligned(as: Int.self)) }
  }

  static func bytes(of number: Int) -> [UInt8] { withUnsafeBytes(of: number.littleEndian, Array.init) }
}
