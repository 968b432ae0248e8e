import Languages
import Lexer
import Patterns
import Syntax
import Text

/// Which of limn's own layers a text gets.
struct LayerPlan {
  let hasLexer: Bool
  /// This is nil if the text has no syntax layer.
  let parsing: Parsing?

  var coloursByTree: Bool { parsing != nil && parsing != .onDemand }
}

/// Makes the `LayerPlan` of each text, and tells the user once why a layer is missing.
final class LayerPlanner {
  let catalog: Catalog
  /// The budget that all patterns in this process share.
  let searchBudget: SearchBudget
  private let notices: Notices
  private let guests: GuestLibrary
  private var limits: Limits
  /// Each language's tokenizer, or nil where its definition has a mistake.
  private var tokenizers: [String: (any Tokenizer)?] = [:]
  private var rulesByLanguage: [String: ParsingRules?] = [:]
  /// The languages for which a worker could not load the grammar or the queries.
  private var unusableLanguages: Set<String> = []
  /// The grammars whose files have been seen. One that is missing is looked for again, since it may be installed.
  private var foundGrammars: Set<String> = []

  init(_ catalog: Catalog, limits: Limits, notices: Notices) {
    self.catalog = catalog
    self.limits = limits
    self.notices = notices
    searchBudget = SearchBudget(steps: limits.regexSteps)
    guests = GuestLibrary(catalog, budget: searchBudget)
  }

  func setLimits(_ limits: Limits) {
    self.limits = limits
    searchBudget.setSteps(limits.regexSteps)
  }

  /// `mayParse` is false while a text is incomplete, and in a run that has no workers. `text` may be only the start of a
  /// file of `size` bytes.
  func plan(for language: Language, text: Rope, size: Int, mayParse: Bool) -> LayerPlan {
    let hasLexer = fits(size, within: limits.lexerBytes, named: "lexerBytes", layer: .lexer)
    guard mayParse, hasUsableGrammar(language),
      fits(size, within: limits.syntaxBytes, named: "syntaxBytes", layer: .syntax)
    else { return LayerPlan(hasLexer: hasLexer, parsing: nil) }
    let parsing = Parsing(parsingRules(of: language), of: language, sectionBytes: limits.sectionBytes)
    let needsTree = parsing == .onDemand && (!hasLexer || hasMarkThatNeedsTree(text, near: text.all, in: language))
    return LayerPlan(hasLexer: hasLexer, parsing: needsTree ? .whole : parsing)
  }

  /// Whether a range touches something that the lexer cannot colour alone, in a language where it usually can.
  func hasMarkThatNeedsTree(_ text: Rope, near range: Range<Int>, in language: Language) -> Bool {
    (parsingRules(of: language)?.marksThatNeedTree ?? []).contains { mark in
      let bytes = text.bytes(in: range.widened(by: mark.count - 1).clamped(to: text.all))
      var start = bytes.index(of: mark[0], in: bytes.indices)
      while start < bytes.count, !bytes[start...].starts(with: mark) {
        start = bytes.index(of: mark[0], in: start + 1..<bytes.count)
      }
      return start < bytes.count
    }
  }

  func mayLex(size: Int) -> Bool { size <= limits.lexerBytes }

  func parsingRules(of language: Language) -> ParsingRules? {
    if let known = rulesByLanguage[language.name] { return known }
    let rules = ParsingRules.inForce(for: language, in: catalog)
    rulesByLanguage[language.name] = .some(rules)
    return rules
  }

  /// Whether a limit on a text's size lies between two sizes.
  func planMayDiffer(betweenSize old: Int, and new: Int) -> Bool {
    [limits.lexerBytes, limits.syntaxBytes].contains { (old > $0) != (new > $0) }
  }

  func tokenizer(for language: Language) -> (any Tokenizer)? {
    if let known = tokenizers[language.name] { return known }
    var tokenizer: (any Tokenizer)?
    do { tokenizer = try guests.makeHost(for: language) } catch {
      notices.warnOnce("\(language.name) has no lexer: \(error)")
    }
    tokenizers[language.name] = .some(tokenizer)
    return tokenizer
  }

  func noteUnusableGrammar(of language: Language) { unusableLanguages.insert(language.name) }

  func reportBrokenDefinitions() {
    for problem in catalog.problems { notices.warnOnce(problem.description) }
  }

  /// Takes all waiting notices, with those about patterns.
  func takeNotices() -> [String] {
    for notice in searchBudget.takeNotices() { notices.warnOnce(notice) }
    return notices.take()
  }

  private func fits(_ size: Int, within limit: Int, named name: String, layer: LayerID) -> Bool {
    if size > limit {
      notices.warnOnce("A text is larger than the limit \(name) (\(limit)), so it has no \(layer.name) layer.")
    }
    return size <= limit
  }

  private func hasUsableGrammar(_ language: Language) -> Bool {
    guard let grammar = language.grammar, !unusableLanguages.contains(language.name) else { return false }
    if foundGrammars.contains(grammar) || catalog.grammarPath(grammar) != nil {
      foundGrammars.insert(grammar)
      return true
    }
    if catalog.hasGrammars {
      notices.warnOnce(
        "The grammar '\(grammar)' is not installed, so \(language.name) has only its lexer. "
          + "Run 'limn grammars install \(grammar)', with --from if it is not pinned."
      )
    } else {
      notices.warnOnce("No grammars are installed, so only the lexer colours text. Run 'limn grammars install --all'.")
    }
    return false
  }
}
