import Text
import Tokens
import TreeSitter

/// The tree that colours one section. It has its own copy of the section's wrapped text, so the tree, its locals, its
/// injections and its lexer work as in a small document. The offsets of these methods count in the whole document.
final class SectionTree: ShelvedTree {
  private(set) var section: Section
  let tree: LanguageTree
  private var text: Rope

  init(_ section: Section, of document: Rope, language: LoadedLanguage) {
    self.section = section
    tree = LanguageTree(language)
    text = section == Section(document.all) ? document : Rope(validUTF8: section.wrappedBytes(in: document))
  }

  var range: Range<Int> { section.range }
  /// The errors of the tree itself. One in a wrapper's text is moved to the nearest end of the section.
  var errors: [Range<Int>] { tree.errors.map { $0.shifted(by: section.shift).clamped(to: range) } }

  func move(by distance: Int) { section.range = range.shifted(by: distance) }

  func apply(_ change: TextChange, _ pass: Pass) {
    let edit = TextEdit(old: inTree(change.edit.old), newLength: change.edit.newLength)
    let before = text
    text.replace(edit.old, with: change.newBytes)
    section.range = range.lowerBound..<range.upperBound + edit.growth
    tree.apply(edit, before: TreeText(before), after: TreeText(text), pass)
  }

  /// Parses if the text has changed, and marks what that makes dirty.
  func update(_ pass: Pass) { pass.within(section) { tree.update(TreeText(text), pass) } }

  func paint(_ place: Range<Int>, _ pass: Pass) -> (tokens: [Token], depth: Int) {
    var (tokens, depth) = pass.within(section) { Painter(tree, TreeText(text), pass).paint(inTree(place)) }
    for index in tokens.indices { tokens[index].range = tokens[index].range.shifted(by: section.shift) }
    return (tokens, depth)
  }

  func endOfPiece(near offset: Int, _ pass: Pass) -> Int {
    Painter(tree, TreeText(text), pass).endOfPiece(near: offset - section.shift) + section.shift
  }

  func brokenInjections(in place: Range<Int>, _ pass: Pass) -> [BrokenInjection] {
    pass.within(section) { BrokenInjection.all(in: inTree(place.clamped(to: range)), of: tree, TreeText(text), pass) }
      .map { $0.shifted(by: section.shift) }
  }

  func hasErrorInAnyTree(_ pass: Pass) -> Bool {
    pass.within(section) { Answerer(PlacedTree(tree, TreeText(text), pass)).hasErrorInAnyTree() }
  }

  private func inTree(_ place: Range<Int>) -> Range<Int> { place.shifted(by: -section.shift) }
}

/// The tree of one or more whole parts, for questions about structure. It lies on the document's own text, as an
/// injected tree does, and gives no colours.
final class PartTree: ShelvedTree {
  private(set) var range: Range<Int>
  private let tree: LanguageTree

  init(_ range: Range<Int>, language: LoadedLanguage) {
    self.range = range
    tree = LanguageTree(language, givesColours: false)
  }

  func move(by distance: Int) { range = range.shifted(by: distance) }

  func apply(_ change: TextChange, _ pass: Pass) {
    let origin = range.lowerBound
    let edit = TextEdit(old: change.edit.old.shifted(by: -origin), newLength: change.edit.newLength)
    range = origin..<range.upperBound + edit.growth
    tree.apply(
      edit, before: TreeText(change.before, origin: origin), after: TreeText(change.after, origin: origin), pass)
  }

  /// Returns the tree, parsed for the present text.
  func placed(in document: Rope, _ pass: Pass) -> PlacedTree {
    var upToEnd = document
    upToEnd.replace(range.upperBound..<document.count, with: [])
    let text = TreeText(upToEnd, origin: range.lowerBound)
    tree.update(text, pass)
    return PlacedTree(tree, text, pass)
  }
}
