import Lexer
import Platform
import Scopes
import Text

/// For each side of a hunk, runs that cover `Hunk.text(of:)`. A side with no runs is plain.
typealias HunkColours = Sides<[PenRun]>

extension HunkColours {
  init() { self.init(old: [], new: []) }
}

/// Gives the hunks of a diff their syntax colours, in the order in which they come.
///
/// A hunk is lexed in its file's whole text if git has one side of it, and the hunk's lines are really there. Any other
/// hunk is lexed alone, as if the file began with it.
final class HunkLexer {
  /// A file's text on one side, and the text that the hunks so far have made of it.
  private struct Transition {
    /// The source's lines are coloured in this text, because an earlier hunk can open a comment on one side alone.
    var original: LexedFile
    /// This is nil before the first hunk.
    var changed: LexedFile?
    let source: Side
    /// Whether the text was made by applying earlier diffs. A diff that leaves out changes makes an inexact text.
    let isDerived: Bool
    /// Where the last hunk ended in the original.
    var appliedEnd = 0

    /// The result is nil if the hunk's lines are not in the text.
    mutating func apply(_ hunk: Hunk, pens: SyntaxPens) -> HunkColours? {
      let expected = hunk.text(of: source)
      guard let place = original.place(of: expected, atLine: hunk.firstLines[source]), place.lowerBound >= appliedEnd
      else { return nil }
      var colours = HunkColours()
      colours[source] = original.runs(in: place, pens: pens)
      var text = changed.take() ?? original
      let moved = place.shifted(by: text.byteCount - original.byteCount)
      colours[source.other] = text.runs(in: text.replace(moved, with: hunk.text(of: source.other)), pens: pens)
      changed = text
      appliedEnd = place.upperBound
      return colours
    }
  }

  private let languages: DiffLanguages
  private let objects: any ObjectSource
  private let pens: SyntaxPens
  private var recent = RecentFiles()
  private var file: ChangedFile?
  private var transition: Transition?
  /// The lexers of the last hunk that was lexed alone. They go on in its next part.
  private var alone: (language: String, lexers: Sides<StreamLexer>)?

  init(languages: DiffLanguages, objects: any ObjectSource, pens: SyntaxPens) {
    self.languages = languages
    self.objects = objects
    self.pens = pens
  }

  func colours(of hunk: Hunk) -> HunkColours {
    if hunk.file.number != file?.number { start(hunk.file) }
    if let colours = transition?.apply(hunk, pens: pens) { return colours }
    transition = transition?.isDerived == true ? read(hunk.file) : nil
    if let colours = transition?.apply(hunk, pens: pens) { return colours }
    transition = nil
    return lexAlone(hunk)
  }

  private func start(_ next: ChangedFile) {
    if let file, let transition {
      keep(transition.changed, of: file, on: transition.source.other)
      // In a log that runs forwards, the next diff starts from the side that was read.
      if !transition.isDerived { keep(transition.original, of: file, on: transition.source) }
    }
    file = next
    alone = nil
    // The one hunk of an added or deleted file is all of its text.
    let existsOnBothSides = next.paths.old != nil && next.paths.new != nil
    transition = recall(next) ?? (existsOnBothSides ? read(next) : nil)
  }

  private func keep(_ text: LexedFile?, of file: ChangedFile, on side: Side) {
    if let text, let key = Self.key(of: file, on: side) { recent.keep(text, as: key) }
  }

  private func recall(_ file: ChangedFile) -> Transition? {
    for side in [Side.new, .old] {
      guard let key = Self.key(of: file, on: side), let text = recent.take(key) else { continue }
      return Transition(original: text, source: side, isDerived: true)
    }
    return nil
  }

  /// Asks git for either side. The new side of a diff of the working tree is no object yet.
  private func read(_ file: ChangedFile) -> Transition? {
    for side in [Side.new, .old] {
      guard let blob = file.objects[side].flatMap(objects.blob) else { continue }
      var bytes = DecodedText(blob, isStartOfFile: false).utf8
      // Each line of a hunk has an LF, even if the file's last line has none.
      if !bytes.isEmpty, bytes.last != .lineFeed { bytes.append(.lineFeed) }
      let text = Rope(validUTF8: bytes)
      guard let language = languages.language(of: file, text: text) else { return nil }
      return Transition(original: LexedFile(text, language: language), source: side, isDerived: false)
    }
    return nil
  }

  private func lexAlone(_ hunk: Hunk) -> HunkColours {
    let texts = Sides(old: Rope(validUTF8: hunk.text(of: .old)), new: Rope(validUTF8: hunk.text(of: .new)))
    if !hunk.isContinuation || alone == nil {
      alone = languages.language(of: hunk.file, text: texts.new.count > 0 ? texts.new : texts.old).map {
        ($0.name, Sides(old: StreamLexer($0.tokenizer), new: StreamLexer($0.tokenizer)))
      }
    }
    var colours = HunkColours()
    guard let language = alone?.language else { return colours }
    for side in [Side.old, .new] {
      let text = texts[side]
      let scopes = pens.usesScopes ? alone?.lexers[side].scopedTokens(ofNext: text) : nil
      let tokens = scopes?.tokens ?? alone?.lexers[side].tokens(ofNext: text) ?? []
      colours[side] = pens.runs(for: tokens, in: text.all, of: text, language: language) { _ in scopes }
    }
    return colours
  }

  /// The key has the name that chose the language, so a text is not used again once its file has another name.
  private static func key(of file: ChangedFile, on side: Side) -> String? {
    guard let id = file.objects[side], let path = file.paths.new ?? file.paths.old else { return nil }
    return "\(id) \(Files.name(of: path))"
  }
}
