import Text
import TreeSitter

/// What all the trees of a document work with, for as long as it is open.
struct TreeEnvironment {
  let library: LanguageLibrary
  let comparer: TreeComparer
  let injectionDepthLimit: Int
  /// The injected languages whose grammar has failed on this document.
  let withoutGrammar: Set<String>
}

/// The account of one job on one document. The document's trees tell it what they did and what they made dirty.
final class Pass {
  /// Dirty text is handled as at most this many ranges. Each costs a walk from the root, so more would be slower than
  /// painting the gaps between them.
  static let dirtyRangeLimit = 64

  let environment: TreeEnvironment
  /// The bytes that have to be painted again, counted from the document's start.
  private(set) var dirty: RangeSet<Int>
  private(set) var work = SyntaxWork()
  private(set) var notices: Set<String> = []
  /// The trees that a parse has replaced. They are held so that freeing them can wait until after the report.
  private(set) var discarded: [Tree] = []
  /// Whether an edit lies in or beside an injection of several lines, whose errors can then disturb other lines.
  private(set) var hasEditedInjection = false
  /// The errors of the injected trees that have been painted, counted from the document's start.
  private var injectedErrors: [Range<Int>] = []
  /// The section whose tree is at work, if one is. Its tree counts from the start of its wrapped text.
  private var section: Section?
  private var lastParsed: String
  private let onGrammarChange: (String) -> Void

  /// `onGrammarChange` hears when another grammar than the last is about to run, so that a crash can be blamed on the
  /// right one. The document's own `language` counts as the first.
  init(
    in environment: TreeEnvironment, language: String, dirty: RangeSet<Int>,
    onGrammarChange: @escaping (String) -> Void = { _ in }
  ) {
    self.environment = environment
    self.dirty = dirty
    self.onGrammarChange = onGrammarChange
    lastParsed = language
  }

  func moveDirtyText(with edit: TextEdit) { dirty.apply(edit) }

  /// Runs `body`, which works with the tree of one section. That tree can make only its own section dirty.
  func within<Value>(_ section: Section, _ body: () -> Value) -> Value {
    let outer = self.section
    self.section = section
    defer { self.section = outer }
    return body()
  }

  func markDirty(_ range: Range<Int>) { dirty.insert(contentsOf: inDocument(range)) }

  func markClean(_ range: Range<Int>) { dirty.remove(contentsOf: range) }

  func noteEditedInjection() { hasEditedInjection = true }

  func noteInjectedErrors(_ errors: [Range<Int>]) { injectedErrors += errors.map(inDocument) }

  func takeInjectedErrors() -> [Range<Int>] {
    defer { injectedErrors = [] }
    return injectedErrors
  }

  func willParse(_ language: String) {
    work.parses += 1
    if language != lastParsed { onGrammarChange(language) }
    lastParsed = language
  }

  func countTreeEdit() { work.treeEdits += 1 }

  func count(nodesVisited: Int) { work.nodesVisited += nodesVisited }

  func count(nodesCompared: Int) { work.nodesCompared += nodesCompared }

  func count(bytesPainted: Int) { work.bytesPainted += bytesPainted }

  func addNotice(_ notice: String) { notices.insert(notice) }

  func discard(_ tree: Tree) { discarded.append(tree) }

  private func inDocument(_ range: Range<Int>) -> Range<Int> {
    section.map { range.shifted(by: $0.shift).clamped(to: $0.range) } ?? range
  }
}
