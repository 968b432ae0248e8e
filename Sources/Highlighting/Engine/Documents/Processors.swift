import Patterns
import Resources
import Text
import Tokens

/// A declared rule that runs on each edited line. It either colours its matches or proposes a replacement for them.
package struct ProcessorRule: Decodable, Equatable, Sendable {
  package let name: String
  package let pattern: String
  /// The token names in which the rule holds, with their refinements. `none` is plain text, and nil is everywhere.
  package var scope: [String]?
  package var token: String?
  package var replacement: String?
  /// The character whose typing has an editor ask for the replacement, if that is not the pattern's last.
  package var trigger: String?
  package var priority: Int?
  /// Whether a match keeps later rules off the rest of its line.
  package var stop: Bool?

  private static let notes = ["comment", "string.documentation", "prose"]

  package static let shipped = [
    ProcessorRule(
      name: "link", pattern: #"\bhttps?://[^\s<>"'`]*[^\s<>"'`.,;:!?)\]}*]"#, scope: notes, token: "string.special.url"),
    ProcessorRule(name: "todo", pattern: #"\b(?:TODO|FIXME)\b"#, scope: notes, token: "comment.todo"),
    ProcessorRule(name: "mention", pattern: #"(?<![^\s(])@\w[-\w]*+"#, scope: notes, token: "comment.note"),
  ]
}

/// The text that a processor proposes in place of a range.
package typealias Replacement = (range: Range<Int>, text: String)

/// Compiled rules. Their result depends only on one line and its tokens, so they need no state, and are as exact after
/// an edit as the tokens are.
package final class Processors {
  private struct CompiledRule {
    let rule: ProcessorRule
    let pattern: Pattern
  }

  private struct Match {
    let rule: ProcessorRule
    let range: Range<Int>
  }

  /// A set of rules, with one bit for each index into `rules`.
  private typealias RuleSet = UInt64

  /// A line of this length or more is left alone, since every edit in it would search all of it again.
  static let lineByteLimit = 2048

  /// The rules, with the highest priority first.
  private let rules: [CompiledRule]
  /// The rules that hold in each kind of token.
  private var rulesByKind: TokenKindTable<RuleSet>
  /// The rules that hold in the plain text of a prose language.
  private let proseRules: RuleSet

  package init(_ declared: [ProcessorRule], budget: SearchBudget) throws(Problem) {
    guard declared.count <= RuleSet.bitWidth else {
      throw Problem("there can be at most \(RuleSet.bitWidth) processors")
    }
    var rules: [CompiledRule] = []
    for rule in declared.sorted(by: { $0.priority ?? 0 > $1.priority ?? 0 }) {
      guard (rule.token == nil) != (rule.replacement == nil) else {
        throw Problem("the processor '\(rule.name)' needs either a token or a replacement")
      }
      do { rules.append(CompiledRule(rule: rule, pattern: try Pattern(rule.pattern, budget: budget))) } catch {
        throw Problem("the processor '\(rule.name)' has a bad pattern: \(error)")
      }
    }
    func rulesHolding(in names: [String]) -> RuleSet {
      var set: RuleSet = 0
      for (index, compiled) in rules.enumerated() where compiled.rule.scope?.contains(where: names.contains) ?? true {
        set |= 1 << index
      }
      return set
    }
    self.rules = rules
    rulesByKind = TokenKindTable { rulesHolding(in: $0.lineage) }
    proseRules = rulesHolding(in: ["prose"])
  }

  /// Lays the rules' tokens over `tokens`. A line that `range` holds only in part is left alone.
  func process(_ tokens: [Token], in range: Range<Int>, of text: Rope, isProse: Bool) -> [Token] {
    guard isProse || rulesByKind[.plain] != 0 || tokens.contains(where: { rulesByKind[$0.kind] != 0 }) else {
      return tokens
    }
    var added: [Token] = []
    for line in text.bytes(in: range).split(whereSeparator: \.isLineEnd) where line.count < Self.lineByteLimit {
      let place = line.indices.shifted(by: range.lowerBound)
      let hasItsStart = line.startIndex > 0 || text[place.lowerBound - 1]?.isLineEnd != false
      let hasItsEnd = place.upperBound < range.upperBound || text[place.upperBound]?.isLineEnd != false
      guard hasItsStart, hasItsEnd else { continue }
      let coloured = matches(in: line, at: place, tokens: tokens, isProse: isProse).compactMap { match in
        match.rule.token.map { Token(match.range, TokenKind($0)) }
      }
      added += coloured.normalized(in: place)
    }
    return added.blended(over: tokens, .covering)
  }

  /// The replacement of the best rule whose match in a line ends at `offset`.
  func replacement(endingAt offset: Int, inLine line: Range<Int>, of text: Rope, tokens: [Token], isProse: Bool)
    -> Replacement?
  {
    for match in matches(in: text.bytes(in: line)[...], at: line, tokens: tokens, isProse: isProse) {
      if match.range.upperBound == offset, let replacement = match.rule.replacement {
        return (match.range, replacement)
      }
    }
    return nil
  }

  /// The matches in a line, in order of priority. A match that overlaps an earlier one is left out.
  private func matches(in line: ArraySlice<UInt8>, at place: Range<Int>, tokens: [Token], isProse: Bool) -> [Match] {
    func rulesHolding(in kind: TokenKind) -> RuleSet {
      rulesByKind[kind] | (isProse && kind == .plain ? proseRules : 0)
    }
    var candidates = rulesHolding(in: .plain)
    for token in tokens[tokens.firstIndex(endingAfter: place.lowerBound)...] {
      guard token.range.lowerBound < place.upperBound else { break }
      candidates |= rulesHolding(in: token.kind)
    }
    guard candidates != 0 else { return [] }
    var found: [Match] = []
    let bytes = Array(line)
    for (index, compiled) in rules.enumerated() {
      let bit: RuleSet = 1 << index
      guard candidates & bit != 0 else { continue }
      let ranges = compiled.pattern.allMatches(in: bytes).map { $0.shifted(by: place.lowerBound) }.filter { range in
        let isInScope = rulesHolding(in: tokens.kind(at: range.lowerBound)) & bit != 0
        return isInScope && !found.contains { $0.range.overlaps(range) }
      }
      found += ranges.map { Match(rule: compiled.rule, range: $0) }
      if compiled.rule.stop == true, !ranges.isEmpty { break }
    }
    return found
  }
}
