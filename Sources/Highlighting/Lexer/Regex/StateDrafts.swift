import Languages
import Resources
import Tokens

/// A lexer's states while its file is read. A state can be named before it is declared, so includes are resolved last.
struct StateDrafts {
  typealias Rule = LexerDefinition.Rule

  private enum Entry {
    case rule(Rule)
    case include(state: Int, Directive)
  }

  private struct Mention {
    let name: String
    let directive: Directive
  }

  private struct Draft {
    var kind = TokenKind.plain
    var entries: [Entry] = []
    var guest: LexerDefinition.Guest?
    /// Where the state was first named. It is nil once the state's own `state` line has been read.
    var undeclaredMention: Mention?
  }

  /// The most rules that includes may bring a state to. They are joined into one pattern, whose size PCRE2 limits.
  private static let ruleLimit = 2048
  /// The longest chain of includes, which bounds the recursion that resolves them.
  private static let includeDepthLimit = 64

  private var drafts = [Draft()]
  private var numbersByName = [DefinitionExpander.mainState: LexerDefinition.mainState]
  /// The state to which rules are added.
  private var current = LexerDefinition.mainState
  /// The rules of the states whose includes have been written out.
  private var resolvedRules: [Int: [Rule]] = [:]

  /// How many states there are, which is also the number that the next one gets.
  var count: Int { drafts.count }

  /// Returns the number of a named state, which need not have been declared yet.
  mutating func number(of name: String, usedIn directive: Directive) -> Int {
    if let number = numbersByName[name] { return number }
    let number = drafts.count
    numbersByName[name] = number
    drafts.append(Draft(undeclaredMention: Mention(name: name, directive: directive)))
    return number
  }

  /// Makes a named state the current one. If `kind` is nil, the state keeps the token that it has.
  mutating func declare(_ name: String, kind: TokenKind?, in directive: Directive) {
    current = number(of: name, usedIn: directive)
    drafts[current].undeclaredMention = nil
    if let kind { drafts[current].kind = kind }
  }

  mutating func returnToMain() { current = LexerDefinition.mainState }

  /// Adds a rule to the current state.
  mutating func add(_ rule: Rule) { drafts[current].entries.append(.rule(rule)) }

  /// Makes the current state embed a language.
  mutating func embed(_ guest: LexerDefinition.Guest) { drafts[current].guest = guest }

  /// Adds all rules of another state to the current one, including those that it gets later.
  mutating func include(_ name: String, in directive: Directive) {
    let included = number(of: name, usedIn: directive)
    drafts[current].entries.append(.include(state: included, directive))
  }

  /// Adds a complete state, such as the inside of a string. The current state stays the same.
  mutating func addUnnamed(_ state: LexerDefinition.State) {
    drafts.append(Draft(kind: state.kind, entries: state.rules.map(Entry.rule)))
  }

  /// Returns a state with its includes written out. All directives must have been read.
  mutating func finishedState(_ number: Int) throws(Problem) -> LexerDefinition.State {
    if let mention = drafts[number].undeclaredMention {
      let declared = numbersByName.filter { drafts[$0.value].undeclaredMention == nil }.keys
      let hint = suggestion(for: mention.name, among: declared)
      throw mention.directive.problem("there is no state '\(mention.name)'.\(hint)")
    }
    let rules = try rules(of: number, chain: [number])
    return LexerDefinition.State(kind: drafts[number].kind, rules: rules, guest: drafts[number].guest)
  }

  /// `chain` lists the states whose includes have led here, and ends with `state`.
  private mutating func rules(of state: Int, chain: [Int]) throws(Problem) -> [Rule] {
    if let known = resolvedRules[state] { return known }
    var result: [Rule] = []
    for entry in drafts[state].entries {
      switch entry {
      case .rule(let rule):
        result.append(rule)
      case .include(let other, let directive):
        guard !chain.contains(other), chain.count < Self.includeDepthLimit else {
          throw directive.problem("states include each other in a cycle, or too deeply")
        }
        result += try rules(of: other, chain: chain + [other])
        guard result.count <= Self.ruleLimit else { throw directive.problem("too many rules") }
      }
    }
    resolvedRules[state] = result
    return result
  }
}
