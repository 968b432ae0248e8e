import Languages
import Syntax
import TestSupport
import Testing
import Text
import Tokens

/// A document under seeded edits. After each one, its colours are held against a new painting of its own trees, and
/// against a fresh open.
///
/// The text must stay below 16 kB. In a larger one with errors, the colours can depend on the edits that led there.
struct EditTrial {
  private typealias Edit = (range: Range<Int>, bytes: [UInt8])

  /// How many comparisons were made while the document's own tree had no error. Only these test an incremental parse,
  /// since a small tree with errors is parsed again from scratch. Some samples always have errors in injected trees.
  private(set) var soundComparisons = 0
  private var mirror: Mirror
  private var random = Random(seed: 1)
  private let language: String
  private let freshService: SyntaxService

  init(_ source: String, _ language: String, catalog: Catalog, comparesEveryNode: Bool) throws {
    self.language = language
    freshService = SyntaxService(catalog)
    mirror = Mirror(source, language, service: SyntaxService(catalog, comparesEveryNode: comparesEveryNode))
    try #require(mirror.notices == [] && mirror.tokens.contains { $0.kind != .unknown })
  }

  /// Makes up to three edits of the kinds that break highlighters, and then undoes them in one job.
  mutating func editWildlyAndUndo() throws {
    let original = mirror.tokens
    var undo: [Edit] = []
    for _ in 0...random.below(3) {
      var edit = random.edit(of: mirror.text)
      edit.bytes = edit.bytes.filter { $0 != .carriageReturn }
      undo.append(inverse(of: edit))
      try applyAndCheck(edit)
    }
    mirror.apply(undo.reversed())
    try requireSame(mirror.tokens, original, in: mirror.text, "after undoing with \(undo.map(Self.describe))")
  }

  /// Changes a name, or repeats or deletes a line. The edit stays if the text is still sound, and is undone if not.
  mutating func editGently() throws {
    let text = mirror.text
    let lineNumber = random.below(text.lineCount - 1)
    let line = text.start(ofLine: lineNumber)..<text.start(ofLine: lineNumber + 1)
    let lowercaseLetters = UInt8(ascii: "a")...UInt8(ascii: "z")
    let letters = line.filter { lowercaseLetters.contains(text[$0] ?? 0) }
    let edit: Edit
    if !letters.isEmpty, random.oneIn(2) {
      let letter = random.pick(letters)
      edit = (letter..<letter + 1, Array(random.pick(["q", "Q", "qq"]).utf8))
    } else {
      edit = random.oneIn(3) ? (line, []) : (line.prefix(0), text.bytes(in: line))
    }
    let undo = inverse(of: edit)
    if try !applyAndCheck(edit) { mirror.apply([undo]) }
  }

  /// Returns whether the text is sound after the edit.
  @discardableResult
  private mutating func applyAndCheck(_ edit: Edit) throws -> Bool {
    // The small budget has the text painted in many pieces.
    mirror.apply([edit], budget: random.pick([97, 1 << 20]))
    let repainted = try #require(mirror.service.repainted(Mirror.document)).tokens
    try requireSame(mirror.tokens, repainted, in: mirror.text, "repainted after \(Self.describe(edit))")
    let fresh = Mirror(mirror.text.string(in: mirror.text.all), language, service: freshService)
    try requireSame(mirror.tokens, fresh.tokens, in: mirror.text, "fresh after \(Self.describe(edit))")

    var job = SyntaxJob(document: Mirror.document)
    job.questions = [.errors]
    guard mirror.service.run(job).answers == [.errors([])] else { return false }
    soundComparisons += 1
    return true
  }

  /// The edit that will undo one that is yet to be applied.
  private func inverse(of edit: Edit) -> Edit {
    (TextEdit(old: edit.range, newLength: edit.bytes.count).new, mirror.text.bytes(in: edit.range))
  }

  private static func describe(_ edit: Edit) -> String {
    "\(edit.range) to \(String(decoding: edit.bytes, as: UTF8.self).debugDescription)"
  }
}
