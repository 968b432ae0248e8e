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

  /// The directives that take a pattern. In any other, a slash is part of a word.
  fileprivate static let namesWithPattern = ["first-line", "match", "define", "escape", "number", "identifier"]

  /// Returns a problem that names this directive's file and line.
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
  struct Reader: Sendable {
    private let path: String
    private let bytes: [UInt8]
    private let namesWithPattern: [String]
    private var nextLineStart = 0
    /// The number of the line that was read last, counted from 1.
    private var line = 0

    init(_ file: SourceFile, namesWithPattern: [String]? = nil) {
      self.namesWithPattern = namesWithPattern ?? Directive.namesWithPattern
      path = file.path
      bytes = file.bytes
    }

    /// Returns the next directive, passing over blank lines and comments. It returns nil at the end of the file.
    mutating func next() -> Directive? {
      while nextLineStart < bytes.count {
        let end = bytes.index(of: .lineFeed, in: nextLineStart..<bytes.count)
        let text = bytes[nextLineStart..<end].drop(while: Self.isBlank)
        nextLineStart = end + 1
        line += 1
        if !text.isEmpty, text.first != UInt8(ascii: "#") { return directive(from: text) }
      }
      return nil
    }

    private func directive(from text: ArraySlice<UInt8>) -> Directive {
      let nameBytes = text.prefix { !Self.isBlank($0) }
      let name = String(decoding: nameBytes, as: UTF8.self)
      let rest = text[nameBytes.endIndex...]
      let slash = UInt8(ascii: "/")
      guard namesWithPattern.contains(name), let open = rest.firstIndex(of: slash),
        let close = rest.lastIndex(of: slash), open < close
      else { return Directive(name: name, words: Self.words(in: rest), pattern: nil, path: path, line: line) }

      let words = Self.words(in: rest[..<open]) + Self.words(in: rest[(close + 1)...])
      let pattern = String(decoding: rest[open + 1..<close], as: UTF8.self)
      return Directive(name: name, words: words, pattern: pattern, path: path, line: line)
    }

    private static func isBlank(_ byte: UInt8) -> Bool { byte == .space || byte == UInt8(ascii: "\t") }

    private static func words(in text: ArraySlice<UInt8>) -> [String] {
      var words: [String] = []
      var start = text.startIndex
      for index in text.startIndex...text.endIndex where index == text.endIndex || isBlank(text[index]) {
        if start < index { words.append(String(decoding: text[start..<index], as: UTF8.self)) }
        start = index + 1
      }
      return words
    }
  }
}
