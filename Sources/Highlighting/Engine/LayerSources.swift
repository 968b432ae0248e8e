import Languages
import Lexer
import Patterns

/// Decides which layers a text gets, and says once why it does not get one.
final class LayerSources {
  let catalog: Catalog
  /// For all patterns that run in this process.
  let budget: SearchBudget
  private(set) var notices: [String] = []
  private var said: Set<String> = []
  private var machines: [String: LexerMachine?] = [:]
  /// Languages for which a worker could not load the grammar or the queries.
  var unusable: Set<String> = []

  init(_ catalog: Catalog, limits: Limits) {
    (self.catalog, budget) = (catalog, SearchBudget(steps: limits.regexSteps))
  }

  func say(_ notice: String) {
    if said.insert(notice).inserted { warn(notice) }
  }

  /// For news about one text, which is not remembered.
  func warn(_ notice: String) { notices.append(notice) }

  func takeNotices() -> [String] {
    if let notice = budget.takeNotice() { say(notice) }
    defer { notices = [] }
    return notices
  }

  func lexer(for language: Language) -> LexerMachine? {
    if let known = machines[language.name] { return known }
    var machine: LexerMachine?
    do { machine = try LexerMachine(language, in: catalog, budget: budget) } catch {
      say("\(language.name) has no lexer: \(error)")
    }
    machines[language.name] = .some(machine)
    return machine
  }

  func fits(_ size: Int, within limit: Int, named name: String, layer: String) -> Bool {
    if size > limit { say("A text is larger than the limit \(name) (\(limit)), so it has no \(layer) layer.") }
    return size <= limit
  }

  func hasSyntax(_ language: Language) -> Bool {
    guard let grammar = language.grammar, !unusable.contains(language.name) else { return false }
    guard catalog.grammarPath(grammar) == nil else { return true }
    if catalog.hasGrammars {
      say(
        "The grammar '\(grammar)' is not installed, so \(language.name) has only its lexer. "
          + "Run 'limn grammars install \(grammar)', with --from if it is not pinned."
      )
    } else {
      say("No grammars are installed, so only the lexer colours text. Run 'limn grammars install --all'.")
    }
    return false
  }
}
