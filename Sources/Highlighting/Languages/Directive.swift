import Resources
import Text

/// One line of a `language.limn` file.
package struct Directive: Sendable {
  package let name: String
  /// The words after the name, without the pattern.
  package let words: [String]
  /// What stands between the first slash and the last, in directives that take a pattern.
  package let pattern: String?
  private let path: String
  private let line: Int

  private static let takingPatterns = ["first-line", "match", "define", "escape", "number", "identifier"]

  package func problem(_ message: String) -> Problem { Problem(message, in: path, line: line) }

  package func requiredPattern() throws(Problem) -> String {
    guard let pattern else { throw problem("'\(name)' needs a pattern between two slashes") }
    return pattern
  }

  /// Returns the first word of a directive that takes from one to `limit` words. `meaning` names it in the message.
  package func firstWord(_ meaning: String, ofAtMost limit: Int = .max) throws(Problem) -> String {
    guard let word = words.first else { throw problem("'\(name)' needs \(meaning)") }
    try requireWords(atMost: limit)
    return word
  }

  package func requireWords(atMost limit: Int) throws(Problem) {
    guard words.count <= limit else { throw problem("unexpected '\(words[limit])'") }
  }

  /// Reads a file's lines one by one, so that finding a language does not pay for its lexer.
  package struct Reader: Sequence, IteratorProtocol, Sendable {
    private let path: String
    private let bytes: [UInt8]
    private var start = 0
    private var line = 0

    package init(_ file: SourceFile) { (path, bytes) = (file.path, file.bytes) }

    package mutating func next() -> Directive? {
      while start < bytes.count {
        let text = bytes[start..<bytes.index(of: .lineFeed, in: start..<bytes.count)]
        start = text.endIndex + 1
        line += 1
        let trimmed = text.drop(while: Self.isBlank)
        if trimmed.isEmpty || trimmed.first == UInt8(ascii: "#") { continue }

        let nameBytes = trimmed.prefix { !Self.isBlank($0) }
        let (name, tail) = (String(decoding: nameBytes, as: UTF8.self), trimmed[nameBytes.endIndex...])
        let slash = UInt8(ascii: "/")
        guard takingPatterns.contains(name), let open = tail.firstIndex(of: slash),
          let close = tail.lastIndex(of: slash), open < close
        else { return Directive(name: name, words: Self.words(in: tail), pattern: nil, path: path, line: line) }
        return Directive(
          name: name, words: Self.words(in: tail[..<open]) + Self.words(in: tail[(close + 1)...]),
          pattern: String(decoding: tail[open + 1..<close], as: UTF8.self), path: path, line: line)
      }
      return nil
    }

    private static func isBlank(_ byte: UInt8) -> Bool { byte == .space || byte == 0x09 }

    private static func words(in text: ArraySlice<UInt8>) -> [String] {
      var (words, start): ([String], Int) = ([], text.startIndex)
      for index in text.startIndex...text.endIndex where index == text.endIndex || isBlank(text[index]) {
        if start < index { words.append(String(decoding: text[start..<index], as: UTF8.self)) }
        start = index + 1
      }
      return words
    }
  }
}
