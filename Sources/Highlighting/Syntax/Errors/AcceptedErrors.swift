import Text

/// The errors that a text had before the edits that may have broken it.
///
/// An error is known by its place, which moves with edits. It is also known by the text of its first and last lines, so
/// that it is still accepted when those lines are deleted and come back, as after an undo or a paste.
struct AcceptedErrors {
  /// So much of a line tells it from others well enough, and a longer line costs no more.
  private static let lineByteLimit = 256
  /// Past this many fingerprints, all are forgotten. An error that comes back may then hold colours once.
  private static let fingerprintLimit = 1 << 16

  /// The places, in the order of their starts.
  private var places: [Range<Int>] = []
  private var fingerprints: Set<UInt64> = []

  mutating func apply(_ edit: TextEdit) { places = places.map(edit.stretch) }

  /// Makes `errors` the only accepted places in a range.
  mutating func replace(in range: Range<Int>, with errors: [Range<Int>], of text: Rope) {
    guard errors != places else { return }
    add(errors, of: text)
    let kept = Set(errors)
    places.removeAll { range.touches($0) && !kept.contains($0) }
  }

  mutating func add(_ errors: [Range<Int>], of text: Rope) {
    guard !errors.isEmpty else { return }
    let new = Set(errors).subtracting(places)
    guard !new.isEmpty else { return }
    places = (places + new).sorted(by: Range.outerFirst)
    if fingerprints.count > Self.fingerprintLimit { fingerprints = [] }
    for error in new { fingerprints.insert(Self.fingerprint(of: error, in: text)) }
  }

  /// The errors that are not accepted.
  func others(among errors: [Range<Int>], in text: Rope) -> Set<Range<Int>> {
    guard errors != places else { return [] }
    return Set(errors).subtracting(places).filter {
      !hasPlace(onLinesOf: $0, in: text) && !fingerprints.contains(Self.fingerprint(of: $0, in: text))
    }
  }

  /// Recovery can move the ends of an error a little, so only their lines are compared.
  private func hasPlace(onLinesOf error: Range<Int>, in text: Rope) -> Bool {
    let firstLine = text.line(at: error.lowerBound)
    let lastLine = text.line(at: error.upperBound)
    let start = text.start(ofLine: firstLine)
    let end = text.end(ofLine: firstLine)
    let candidates = places[places.partitionPoint { $0.lowerBound >= start }...].prefix { $0.lowerBound <= end }
    return candidates.contains { text.line(at: $0.upperBound) == lastLine }
  }

  private static func fingerprint(of error: Range<Int>, in text: Rope) -> UInt64 {
    func line(at offset: Int) -> [UInt8] { text.bytes(in: text.lines(around: offset..<offset).prefix(lineByteLimit)) }
    return (line(at: error.lowerBound) + line(at: error.upperBound)).fingerprint
  }
}
