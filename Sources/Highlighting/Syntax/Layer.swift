import Text
import Tokens
import TreeSitter

/// One language's tree over a document, or over an injection in another layer. Offsets count from its origin.
///
/// Only the tree is state. Injected layers and scopes are kept to save work, and are made again when they are missing.
final class Layer {
  /// Error recovery depends on the old tree. Up to this size a parse from scratch fits into a keystroke, so a tree with
  /// errors is made again, and colours do not depend on how the text came about.
  private static let secondOpinionLimit = 1 << 14

  let language: LoadedLanguage
  let parentLanguage: LoadedLanguage?
  let depth: Int
  /// Where this layer starts in its parent.
  var origin: Int
  /// The parts that belong to it; nil for a whole document.
  private(set) var ranges: [Range<Int>]?
  private(set) var tree: Tree?
  private(set) var nativeMatches: [Match] = []
  /// The most recently painted last.
  var injected: [Layer] = []
  var largeScopes: [Scopes.Scope] = []
  /// The pieces of combined injections, in order. They are all needed to parse any one.
  var combinedPieces: [Findings.Injection] = []
  /// Whether an injection has needed its lexer. That runs from the injection's start, so any edit can change all of it.
  var showsLexer = false
  /// What the lexer gave for the present text, so that each piece of a long injection need not lex it again.
  var lexedTokens: [Token]?
  /// How deep the last painting went.
  var paintedDepth = 0
  /// The text that is new since the last parse; nil before the first.
  private var edited: RangeSet<Int>?

  init(_ language: LoadedLanguage, in parent: Layer? = nil, origin: Int = 0, ranges: [Range<Int>]? = nil) {
    (self.language, parentLanguage, depth) = (language, parent?.language, parent.map { $0.depth + 1 } ?? 0)
    (self.origin, self.ranges) = (origin, ranges)
  }

  var isEdited: Bool { edited?.isEmpty != true }

  func extent(in text: TreeText) -> Range<Int> { 0..<(ranges?.last?.upperBound ?? text.rope.count) }

  func apply(_ edit: TextEdit, before: TreeText, after: TreeText, _ pass: Pass) {
    guard edited != nil else { return }
    if let tree {
      tree.apply(edit, before: before, after: after)
      pass.work.treeEdits += 1
    }
    (nativeMatches, lexedTokens) = ([], nil)
    ranges = ranges?.map(edit.stretch)
    edited?.apply(edit)
    // Widened, so that a deletion leaves a trace.
    edited?.insert(contentsOf: edit.new.widened(by: 1))
    for index in largeScopes.indices.reversed() where !largeScopes[index].apply(edit) { largeScopes.remove(at: index) }
    for index in combinedPieces.indices.reversed() {
      guard combinedPieces[index].extent.upperBound >= edit.old.lowerBound else { break }
      combinedPieces[index].extent = edit.stretch(combinedPieces[index].extent)
      combinedPieces[index].ranges = combinedPieces[index].ranges.map(edit.stretch)
    }
    injected.removeAll { layer in
      let extent = layer.extent(in: before).shifted(by: layer.origin)
      if extent.encloses(edit.old) {
        let inner = TextEdit(old: edit.old.shifted(by: -layer.origin), newLength: edit.newLength)
        layer.apply(inner, before: before.shifted(by: layer.origin), after: after.shifted(by: layer.origin), pass)
      } else if edit.old.upperBound <= extent.lowerBound {
        layer.origin += edit.growth
      } else {
        return edit.old.lowerBound < extent.upperBound
      }
      return false
    }
  }

  /// Parses if the text has changed, and marks as dirty every byte whose colour may have changed with it.
  func update(_ text: TreeText, _ pass: Pass) {
    guard isEdited else { return }
    let (old, whole) = (tree, extent(in: text))
    var dirty = edited ?? RangeSet(whole)
    edited = RangeSet()
    if let old { pass.discarded.append(old) }
    tree = language.syntax.flatMap { syntax in
      pass.willParse(language.name)
      let tree = syntax.parser.parse(text, ranges: ranges, previous: old)
      guard old != nil, tree?.root.hasError == true, whole.count <= Self.secondOpinionLimit else { return tree }
      pass.willParse(language.name)
      return syntax.parser.parse(text, ranges: ranges)
    }
    if let tree, let query = language.syntax?.query {
      nativeMatches = query.nativeMatches(in: tree)
      if let old { widen(&dirty, comparing: tree, with: old, query, text, pass) }
      if query.hasCombinedInjections { updateCombinedPieces(in: &dirty, query, text, pass) }
    }
    if tree == nil || old == nil || showsLexer { (dirty, showsLexer) = (RangeSet(whole), false) }
    for range in dirty.ranges { pass.dirty.insert(contentsOf: range.clamped(to: whole).shifted(by: text.origin)) }
  }

  func findings(in range: Range<Int>, _ text: TreeText, _ pass: Pass) -> Findings {
    guard let tree, let query = language.syntax?.query else { return Findings() }
    let findings = Walk.findings(of: query, in: tree, native: nativeMatches, text: text, range: range)
    pass.work.nodesVisited += findings.nodesVisited
    return findings
  }
}

/// What all the layers of a document share while they work.
final class Pass {
  let library: LanguageLibrary
  let injectionDepthLimit: Int
  /// Languages whose grammar has failed on this document.
  let withoutGrammar: Set<String>
  /// The bytes that have to be painted again, counted from the document's start.
  var dirty = RangeSet<Int>()
  var work = SyntaxWork()
  var notices: Set<String> = []
  /// Trees that a parse has replaced.
  var discarded: [Tree] = []
  /// Hears of each change of grammar, so that a crash can be laid at the right door.
  var onParse: (String) -> Void = { _ in }
  var lastParsed: String?

  init(library: LanguageLibrary, injectionDepthLimit: Int, withoutGrammar: Set<String>) {
    (self.library, self.injectionDepthLimit, self.withoutGrammar) = (library, injectionDepthLimit, withoutGrammar)
  }

  func willParse(_ language: String) {
    work.parses += 1
    if language != lastParsed { onParse(language) }
    lastParsed = language
  }
}
