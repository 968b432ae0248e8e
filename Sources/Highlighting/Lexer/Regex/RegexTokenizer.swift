import Languages
import Patterns
import Resources
import Text
import Tokens

/// The tokenizer of a `language.limn` file: a stack of states, each with a list of PCRE2 patterns.
///
/// `DefinitionReader` turns the file into a `LexerDefinition`, and each of its states becomes a `CompiledState` when it
/// is first used. `StateStacks` numbers the stacks that a text reaches. `RegexScanner` runs the machine, one match per
/// step, on the part of the text that a `LineWindow` shows.
final class RegexTokenizer: Tokenizer {
  private struct StateWithKeptText: Hashable {
    let state: Int
    let kept: String
  }

  /// From this many bytes on, the faster ASCII-only patterns repay the time that it takes to make them.
  private static let tuningThresholdBytes = 1 << 15
  /// The most states that stay compiled with kept text. Every prefix of a heredoc's delimiter makes one as it is typed.
  private static let keptTextCacheLimit = 16
  /// Code has about one token in this many bytes, which tells how much room to reserve for a text's tokens.
  private static let typicalTokenBytes = 4

  private let definition: LexerDefinition
  let budget: SearchBudget
  /// The languages that texts in this one embed, at any depth.
  private let guests: GuestLibrary
  private let rewriter = ASCIIRewriter()
  private var compiled: [Int: CompiledState] = [:]
  /// The states whose patterns hold the text that they kept.
  private var compiledWithKeptText: [StateWithKeptText: CompiledState] = [:]
  /// The total length of the whole texts and pieces lexed so far. Many short ones are worth tuning for, too.
  private var bytesLexedWhole = 0
  private var isTuned = false

  /// Reads a definition. A user's is also validated; tests do that for the built-in ones.
  init(_ language: Language, in catalog: Catalog, budget: SearchBudget, guests: GuestLibrary) throws(Problem) {
    self.budget = budget
    self.guests = guests
    definition = try LexerDefinition(language, in: catalog)
    if !language.isBuiltIn { try validate() }
  }

  var tokenKinds: Set<TokenKind> { definition.tokenKinds }

  func validate() throws(Problem) {
    var validator = RuleValidator(budget: budget)
    for state in definition.states { try validator.validate(state) }
  }

  func makeStateTable() -> any StateTable { makeStateTable(at: Nesting(guests)) }

  func makeStateTable(at nesting: Nesting) -> any StateTable { StateStacks(self, at: nesting) }

  func stepStarts(affectedBy edited: Range<Int>, in text: Rope) -> ClosedRange<Int> {
    LineWindow.offsets(thatCanSee: edited, in: text)
  }

  func possibleStepStart(atOrBefore offset: Int, in text: Rope) -> Int { text.boundary(atOrBefore: offset) }

  func tokens(of text: Rope) -> [Token] {
    let stacks = StateStacks(self, at: Nesting(guests))
    var scanner = RegexScanner(text, from: Checkpoint(offset: 0, state: .initial), stacks: stacks)
    scanner.reserveCapacity(tokens: text.count / Self.typicalTokenBytes)
    _ = scanner.scan(to: text.count)
    bytesLexedWhole += text.count
    return scanner.tokens
  }

  var words: WordTable { definition.words }

  func guest(ofState number: Int) -> LexerDefinition.Guest? { definition.states[number].guest }

  /// Counts a piece of embedded code towards the length from which tuning pays. The pieces of a short text do not
  /// count, since a day of typing would add up to any length.
  func noteLexed(_ piece: Piece) {
    if piece.isInLongText { bytesLexedWhole += piece.target - piece.start }
  }

  /// Whether a scanner of this text should use the patterns that are tuned for ASCII, on the lines that allow it.
  /// Once one text has used the tuned patterns, all later texts do, so that the general ones need not be made as well.
  func isWorthTuning(for text: Rope) -> Bool {
    isTuned = isTuned || text.count + bytesLexedWhole >= Self.tuningThresholdBytes
    return isTuned
  }

  /// Returns a state of the definition, with `kept` in the place of each `{{kept}}` in its patterns.
  func compiledState(_ number: Int, kept: String) -> CompiledState {
    let key = StateWithKeptText(state: number, kept: kept)
    if let known = compiled[number] ?? compiledWithKeptText[key] { return known }
    let state = CompiledState(definition.states[number], kept: kept, budget: budget, rewriter: rewriter)
    if state.usesKeptText {
      if compiledWithKeptText.count >= Self.keptTextCacheLimit { compiledWithKeptText.removeAll() }
      compiledWithKeptText[key] = state
    } else {
      compiled[number] = state
    }
    return state
  }
}
