import Patterns
import Resources

/// Which of the anchors `\A` and `\G` can match in an attempt.
struct LiveAnchors: OptionSet {
  static var textStart: Self { Self(rawValue: 1) }
  static var searchStart: Self { Self(rawValue: 2) }
  static var combinationCount: Int { 4 }

  let rawValue: Int
}

/// Where a rule is written.
struct RuleOrigin {
  let path: String
  let place: ArraySlice<UInt8>
  let isShipped: Bool

  /// Returns a problem that names the file and the rule.
  func problem(_ message: String) -> Problem {
    Problem("\(String(decoding: place, as: UTF8.self)): \(message)", in: path)
  }

  /// Tells the user that a mistake has cost this rule.
  func report(_ mistake: Problem, to notices: SearchBudget) {
    if !isShipped { notices.note("\(mistake). That rule is left out.") }
  }
}

/// One of a rule's patterns. It is compiled when it is first tried, for each engine and each set of live anchors.
final class RulePattern {
  let translation: Translation
  let origin: RuleOrigin
  /// The anchors that the pattern has. The others make no difference to it.
  let anchors: LiveAnchors
  /// The compiled forms by their live anchors. An inner nil says that the engine refused the pattern.
  private var forPCRE: [PCREPattern??] = []
  private var forOniguruma: [OnigPattern??] = []

  init(_ translation: Translation, origin: RuleOrigin) {
    self.translation = translation
    self.origin = origin
    var anchors: LiveAnchors = translation.hasTextStart ? .textStart : []
    if translation.hasSearchStart { anchors.insert(.searchStart) }
    self.anchors = anchors
  }

  /// Returns the form for lines of ASCII, or nil if only Oniguruma can match the pattern.
  @inline(__always)
  func asciiForm(live: LiveAnchors) -> PCREPattern? {
    if !forPCRE.isEmpty, let known = forPCRE[live.rawValue] { return known }
    return compileASCIIForm(live: live)
  }

  /// Returns the form for any line. If Oniguruma refuses the pattern, this throws once and gives nil after that.
  func generalForm(live: LiveAnchors, engine: OnigEngine) throws(Problem) -> OnigPattern? {
    if forOniguruma.isEmpty { forOniguruma = Array(repeating: nil, count: LiveAnchors.combinationCount) }
    if let known = forOniguruma[live.rawValue] { return known }
    forOniguruma[live.rawValue] = .some(nil)
    do {
      let pattern = try engine.compile(source(translation.original, live: live, deadAnchor: "\\\u{FFFF}"))
      forOniguruma[live.rawValue] = pattern
      return pattern
    } catch {
      throw origin.problem("bad pattern: \(error)")
    }
  }

  private func compileASCIIForm(live: LiveAnchors) -> PCREPattern? {
    let pattern =
      translation.ascii.isEmpty ? nil : PCREPattern(source(translation.ascii, live: live, deadAnchor: "\\xff"))
    if forPCRE.isEmpty { forPCRE = Array(repeating: nil, count: LiveAnchors.combinationCount) }
    forPCRE[live.rawValue] = .some(pattern)
    return pattern
  }

  /// As in VS Code, an anchor that is not live is replaced by a character that no text has.
  private func source(_ pattern: ArraySlice<UInt8>, live: LiveAnchors, deadAnchor: String) -> [UInt8] {
    guard live != anchors else { return Array(pattern) }
    return Translation.replacingEscapes(in: pattern) { letter in
      switch letter {
      case UInt8(ascii: "A") where !live.contains(.textStart): deadAnchor
      case UInt8(ascii: "G") where !live.contains(.searchStart): deadAnchor
      default: nil
      }
    }
  }
}
