/// What is left of a message without its arrays, long strings and inner objects. That is enough to tell who is waiting
/// for it and which document it is about, when all of it cannot be read. It takes bounded room.
package struct Outline: Equatable {
  /// A string longer than this is emptied. An id, a method and a URI are shorter, and a document's text need not be.
  private static let stringLimit = 4096
  /// The most bytes that an outline keeps, however large the message is.
  private static let sizeLimit = 64 << 10
  /// The levels of objects that name a document: the message, its parameters, and their `textDocument`.
  private static let levelsToDocument = 3

  private let levelsKept: Int
  private(set) var bytes: [UInt8] = []
  /// How deeply the message nests.
  private(set) var deepest = 0
  private var depth = 0
  /// The depth of the array or object whose inside is being left out.
  private var hiddenFrom: Int?
  /// Where the inside of the current string starts in `bytes`. It is nil between strings.
  private var stringStart: Int?
  /// How many bytes of the current string have gone by, kept or not.
  private var stringLength = 0
  /// Whether the last byte was a backslash that escapes the next one.
  private var isEscaped = false

  init(_ message: ArraySlice<UInt8> = [], levelsKept: Int = levelsToDocument) {
    self.levelsKept = levelsKept
    add(message)
  }

  package static func == (left: Self, right: Self) -> Bool { left.bytes == right.bytes }

  /// Takes the next bytes of the message.
  mutating func add(_ more: ArraySlice<UInt8>) {
    for byte in more {
      if let stringStart {
        add(byte, toStringAt: stringStart)
        continue
      }
      switch Unicode.Scalar(byte) {
      case "{", "[":
        keep(byte)
        depth += 1
        deepest = max(deepest, depth)
        if hiddenFrom == nil, byte == UInt8(ascii: "[") || depth > levelsKept { hiddenFrom = depth }
      case "}", "]":
        if hiddenFrom == depth { hiddenFrom = nil }
        depth -= 1
        keep(byte)
      case "\"":
        keep(byte)
        stringStart = bytes.count
        stringLength = 0
      case " ", "\t", "\r", "\n": break
      default: keep(byte)
      }
    }
  }

  @inline(__always) private mutating func add(_ byte: UInt8, toStringAt start: Int) {
    let isEnd = byte == UInt8(ascii: "\"") && !isEscaped
    isEscaped = byte == UInt8(ascii: "\\") && !isEscaped
    if stringLength == Self.stringLimit { bytes.removeLast(bytes.count - start) }
    if isEnd || stringLength < Self.stringLimit { keep(byte) }
    stringLength += 1
    if isEnd { stringStart = nil }
  }

  private mutating func keep(_ byte: UInt8) {
    if hiddenFrom == nil, bytes.count < Self.sizeLimit { bytes.append(byte) }
  }
}
