import Platform
import Text

/// What detection looks at: a file's name and folders, and a bounded part of its text.
package struct Evidence {
  /// Modelines and first lines are looked for in only this much of a text's start and end.
  private static let headBytes = 2048
  private static let tailBytes = 1024
  /// Heuristics and the classifier read this much, as they do in Linguist.
  private static let sampleBytes = 50 << 10
  /// Patterns of paths see only this many folders above the file, which is more than any real one names.
  private static let folderLimit = 8

  /// The last part of the path. It is nil for a text that has no path.
  let exactFileName: String?
  /// The file's name in lower case.
  package let fileName: String?
  /// The nearest folders of the path in lower case, with a slash before and after each.
  let folders: String
  /// The start of the text, without a byte order mark.
  package let head: [UInt8]
  package let tail: [UInt8]
  private let text: Rope
  /// Where the text starts, after any byte order mark.
  private let start: Int

  init(path: String?, text: Rope) {
    self.text = text
    exactFileName = path.map(Files.name(of:))
    fileName = exactFileName?.lowercased()
    folders = Self.folders(of: path ?? "")
    start = text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark ? byteOrderMark.count : 0
    head = text.bytes(in: start..<text.boundary(atOrBefore: Self.headBytes))
    tail = text.bytes(in: text.boundary(atOrBefore: text.count - Self.tailBytes)..<text.count)
  }

  /// Returns the evidence of the same text under another name in the same folder.
  func renamed(_ name: String) -> Evidence { Evidence(path: folders + name, text: text) }

  package var firstLine: ArraySlice<UInt8> { head.prefix { !$0.isLineEnd } }

  /// Returns a longer start of the text than `head`, with LF line ends. It can end inside a scalar.
  func sample() -> [UInt8] {
    let bytes = text.bytes(in: start..<start + Self.sampleBytes)
    if bytes.index(of: .carriageReturn, in: bytes.indices) == bytes.count { return bytes }
    // With CRLF, the same lines take up to twice as many bytes.
    var sample: [UInt8] = []
    var previous: UInt8 = 0
    for byte in text.bytes(in: start..<start + 2 * Self.sampleBytes) where sample.count < Self.sampleBytes {
      let endsCRLF = previous == .carriageReturn && byte == .lineFeed
      if !endsCRLF { sample.append(byte.isLineEnd ? .lineFeed : byte) }
      previous = byte
    }
    return sample
  }

  /// Returns the file name's extensions of up to `mostParts` parts, the longest first: `d.ts`, and then `ts`.
  func extensions(mostParts: Int) -> [String] {
    guard let name = fileName?.utf8 else { return [] }
    let dots = name.indices.reversed().lazy.filter { name[$0] == UInt8(ascii: ".") }.prefix(mostParts)
    return Array(dots).reversed().map { String(decoding: name[$0...].dropFirst(), as: UTF8.self) }
  }

  private static func folders(of path: String) -> String {
    var names: [String] = []
    for part in path.utf8.split(separator: UInt8(ascii: "/")).dropLast() {
      switch String(decoding: part, as: UTF8.self) {
      case ".": break
      case "..": _ = names.popLast()
      case let name: names.append(name)
      }
    }
    return "/" + names.suffix(folderLimit).map { $0.lowercased() + "/" }.joined()
  }
}
