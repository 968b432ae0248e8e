import Lexer
import Text

/// The whole text of a changed file, lexed as far as its hunks need. A copy costs little, and keeps what is lexed.
///
/// Applying each hunk turns the text of one side into that of the other, and only the hunk is lexed again. In a log,
/// the result is where the file's next diff starts. So a long history costs one reading of each file, however large.
struct LexedFile {
  private let language: String
  private var text: Rope
  private var lexer: IncrementalLexer

  init(_ text: Rope, language: DiffLanguages.Choice) {
    self.language = language.name
    self.text = text
    lexer = IncrementalLexer(language.tokenizer, length: text.count)
  }

  var byteCount: Int { text.count }

  /// Returns the place of some bytes that should start at `line`, or nil if the text has others there.
  func place(of bytes: [UInt8], atLine line: Int) -> Range<Int>? {
    guard (0..<text.lineCount).contains(line) else { return nil }
    let place = bytes.indices.shifted(by: text.start(ofLine: line))
    return text.bytes(in: place) == bytes ? place : nil
  }

  /// Returns the place of the new bytes.
  mutating func replace(_ place: Range<Int>, with bytes: [UInt8]) -> Range<Int> {
    let edit = TextEdit(old: place, newLength: bytes.count)
    text.replace(place, with: bytes)
    lexer.apply(edit, in: text)
    return edit.new
  }

  mutating func runs(in range: Range<Int>, pens: SyntaxPens) -> [PenRun] {
    while let frontier = lexer.frontier, frontier < range.upperBound {
      _ = lexer.advance(in: text, upTo: range.upperBound)
    }
    return pens.runs(for: lexer.store.tokens(in: range), in: range, of: text, language: language) { [lexer, text] in
      lexer.scopedTokens(in: $0, of: text)
    }
  }
}

/// Keeps the files that the latest diffs have left, by the id of their object and their name.
struct RecentFiles {
  /// Once the newer files hold this much text, the older ones are dropped. Tokens take a few times as much again.
  private static let generationBytes = 4 << 20
  /// A file costs about this much beside its text.
  private static let overheadBytes = 2048

  private var newer: [String: LexedFile] = [:]
  private var older: [String: LexedFile] = [:]
  private var newerBytes = 0

  mutating func take(_ key: String) -> LexedFile? {
    guard let file = newer.removeValue(forKey: key) else { return older.removeValue(forKey: key) }
    newerBytes -= file.byteCount + Self.overheadBytes
    return file
  }

  mutating func keep(_ file: LexedFile, as key: String) {
    _ = take(key)
    if newerBytes > Self.generationBytes {
      older = newer
      newer = [:]
      newerBytes = 0
    }
    newer[key] = file
    newerBytes += file.byteCount + Self.overheadBytes
  }
}
