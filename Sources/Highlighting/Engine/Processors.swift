import Patterns
import Resources
import Text
import Tokens

/// A declared rule that runs on each edited line.
package struct ProcessorRule: Decodable, Equatable, Sendable {
  package let name: String
  package let pattern: String
  /// Token names, with their refinements; `none` is plain text. Nil is everywhere.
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

/// Rules, compiled, with the highest priority first. They are a function of one line and its tokens, so they need no
/// state, and are as exact after an edit as the tokens are.
package final class Processors {
  /// Longer lines are left alone.
  static let lineBytes = 2048

  private let rules: [(rule: ProcessorRule, pattern: Pattern)]
  /// Per token kind, a bit for each rule whose scope it is in.
  private var scopes: TokenKindTable<UInt64>
  private let proseBits: UInt64

  package init(_ rules: [ProcessorRule], budget: SearchBudget) throws(Problem) {
    guard rules.count <= 64 else { throw Problem("there can be at most 64 processors") }
    var compiled: [(rule: ProcessorRule, pattern: Pattern)] = []
    for rule in rules.sorted(by: { $0.priority ?? 0 > $1.priority ?? 0 }) {
      guard (rule.token == nil) != (rule.replacement == nil) else {
        throw Problem("the processor '\(rule.name)' needs either a token or a replacement")
      }
      do { compiled.append((rule, try Pattern(rule.pattern, budget: budget))) } catch {
        throw Problem("the processor '\(rule.name)' has a bad pattern: \(error)")
      }
    }
    func bits(for names: [String]) -> UInt64 {
      compiled.reversed().reduce(0) { $0 << 1 | ($1.rule.scope?.contains(where: names.contains) ?? true ? 1 : 0) }
    }
    (self.rules, scopes, proseBits) = (compiled, TokenKindTable { bits(for: $0.lineage) }, bits(for: ["prose"]))
  }

  /// `range` holds whole lines, but for long ones.
  func process(_ tokens: [Token], in range: Range<Int>, of text: Rope, isProse: Bool) -> [Token] {
    guard isProse || scopes[.plain] != 0 || tokens.contains(where: { scopes[$0.kind] != 0 }) else { return tokens }
    var added: [Token] = []
    for line in text.bytes(in: range).split(whereSeparator: \.isLineEnd) where line.count < Self.lineBytes {
      let place = line.indices.shifted(by: range.lowerBound)
      guard line.startIndex > 0 || text[place.lowerBound - 1]?.isLineEnd != false,
        place.upperBound < range.upperBound || text[place.upperBound]?.isLineEnd != false
      else { continue }
      added += matches(in: line, at: place, tokens: tokens, isProse: isProse)
        .compactMap { match in match.rule.token.map { Token(match.range, TokenKind($0)) } }.normalized(in: place)
    }
    return added.blended(over: tokens, .covering)
  }

  /// In order of priority. A match that overlaps an earlier one is left out.
  func matches(in line: ArraySlice<UInt8>, at place: Range<Int>, tokens: [Token], isProse: Bool) -> [(
    rule: ProcessorRule, range: Range<Int>
  )] {
    func bits(_ kind: TokenKind) -> UInt64 { scopes[kind] | (isProse && kind == .plain ? proseBits : 0) }
    var present = bits(.plain)
    for token in tokens[tokens.firstIndex(endingAfter: place.lowerBound)...] {
      guard token.range.lowerBound < place.upperBound else { break }
      present |= bits(token.kind)
    }
    guard present != 0 else { return [] }
    var found: [(rule: ProcessorRule, range: Range<Int>)] = []
    let bytes = Array(line)
    for (index, (rule, pattern)) in rules.enumerated() where present >> index & 1 == 1 {
      let ranges = pattern.allMatches(in: bytes).map { $0.shifted(by: place.lowerBound) }.filter { range in
        bits(tokens.kind(at: range.lowerBound)) >> index & 1 == 1 && !found.contains { $0.range.overlaps(range) }
      }
      found += ranges.map { (rule, $0) }
      if rule.stop == true, !ranges.isEmpty { break }
    }
    return found
  }
}

extension Document {
  /// What a rule proposes for the text that ends where the user has just typed.
  package func proposedReplacement(endingAt offset: Int) -> (range: Range<Int>, text: String)? {
    let line = text.line(at: offset)
    let place = text.start(ofLine: line)..<text.end(ofLine: line)
    guard place.count < Processors.lineBytes else { return nil }
    publish(place)
    let matches =
      processors?.matches(in: text.bytes(in: place)[...], at: place, tokens: layered(in: place), isProse: isProse) ?? []
    return matches.lazy.compactMap { match in
      match.range.upperBound == offset ? match.rule.replacement.map { (match.range, $0) } : nil
    }.first
  }

  var isProse: Bool { ["markdown", "git-commit"].contains(language?.name) }
}
