import Lexer
import Text

/// The whole text of a changed file, lexed as far as its hunks need.
///
/// Applying each hunk turns the text of one side into that of the other, and only the hunk is lexed again. In a log,
/// the result is where the file's next diff starts. So a long history costs one reading of each file, however large.
final class LexedFile {
  private let language: String
  private var text: Rope
  private var lexer: IncrementalLexer

  init(_ text: Rope, language: DiffLanguages.Choice) {
    self.language = language.name
    self.text = text
    lexer = IncrementalLexer(language.tokenizer, length: text.count)
  }

  var byteCount: Int { text.count }

  /// Replaces the lines of a hunk's `source` side, which start at `line`, with those of its other side, and returns
  /// the colours of both. If the text has other lines there, it stays as it is, and the result is nil.
  func apply(_ hunk: Hunk, from source: Side, atLine line: Int, pens: SyntaxPens) -> HunkColours? {
    guard (0..<text.lineCount).contains(line) else { return nil }
    let expected = hunk.text(of: source)
    let place = expected.indices.shifted(by: text.start(ofLine: line))
    guard text.bytes(in: place) == expected else { return nil }

    var colours = HunkColours()
    colours[source] = runs(in: place, pens: pens)
    let replacement = hunk.text(of: source.other)
    let edit = TextEdit(old: place, newLength: replacement.count)
    text.replace(place, with: replacement)
    lexer.apply(edit, in: text)
    colours[source.other] = runs(in: edit.new, pens: pens)
    return colours
  }

  private func runs(in range: Range<Int>, pens: SyntaxPens) -> [PenRun] {
    while let frontier = lexer.frontier, frontier < range.upperBound {
      _ = lexer.advance(in: text, upTo: range.upperBound)
    }
    return pens.runs(for: lexer.store.tokens(in: range), in: range, of: text, language: language) {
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
