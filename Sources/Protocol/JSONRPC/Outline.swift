/// What is left of a message without its arrays, long strings and inner objects. That is enough to tell who is waiting
/// for it and which document it is about, when all of it cannot be read. It takes bounded room.
package struct Outline: Equatable {
  private static let sizeLimit = (string: 4096, whole: 1 << 16)
  /// The message, its parameters, and their `textDocument`.
  private static let levelsKept = 3

  private(set) var bytes: [UInt8] = []
  /// How deeply the message nests.
  private(set) var deepest = 0
  private var depth = 0
  /// The depth of the array or object whose inside is being left out.
  private var hiddenFrom: Int?
  /// Where the current string starts in `bytes`, and how long it is so far.
  private var string: (start: Int, length: Int)?
  private var isEscaped = false

  init(_ message: ArraySlice<UInt8> = []) { add(message) }

  package static func == (left: Self, right: Self) -> Bool { left.bytes == right.bytes }

  mutating func add(_ more: ArraySlice<UInt8>) {
    for byte in more {
      if let (start, length) = string {
        let isEnd = byte == UInt8(ascii: "\"") && !isEscaped
        isEscaped = byte == UInt8(ascii: "\\") && !isEscaped
        string = isEnd ? nil : (start, length + 1)
        if length == Self.sizeLimit.string { bytes.removeLast(bytes.count - start) }
        if isEnd || length < Self.sizeLimit.string { keep(byte) }
        continue
      }
      switch Unicode.Scalar(byte) {
      case "{", "[":
        keep(byte)
        depth += 1
        deepest = max(deepest, depth)
        if hiddenFrom == nil, byte == UInt8(ascii: "[") || depth > Self.levelsKept { hiddenFrom = depth }
      case "}", "]":
        if hiddenFrom == depth { hiddenFrom = nil }
        depth -= 1
        keep(byte)
      case "\"":
        keep(byte)
        string = (bytes.count, 0)
      case " ", "\t", "\r", "\n": break
      default: keep(byte)
      }
    }
  }

  private mutating func keep(_ byte: UInt8) {
    if hiddenFrom == nil, bytes.count < Self.sizeLimit.whole { bytes.append(byte) }
  }
}
