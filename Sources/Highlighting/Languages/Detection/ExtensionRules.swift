import Patterns
import Text

/// What Linguist knows about an extension that does not name one language by itself. Languages are given by title.
///
/// In a `DetectionFile`, each line has a word and then its values, separated by tabs:
///
///     rivals  Perl  Prolog  Raku
///     rule    Prolog
///     has     (?m)^[^#]*:-
package struct ExtensionRules: Equatable {
  /// A text that meets all the conditions is in one of these languages.
  package struct Heuristic: Equatable {
    package let titles: [String]
    package var conditions: [Condition]

    package init(titles: [String], conditions: [Condition]) {
      self.titles = titles
      self.conditions = conditions
    }
  }

  package struct Condition: Equatable {
    /// All of a pattern's searches in one text may take this many steps, which is about 20 ms. Linguist's patterns can
    /// take quadratic time or more. One that runs out of steps finds nothing.
    private static let stepLimit = 2_000_000

    /// A pattern of bytes in PCRE2's syntax, with no tab or line end in it.
    package let pattern: String
    /// If this is false, the text must not have the pattern.
    package let mustMatch: Bool

    package init(pattern: String, mustMatch: Bool) {
      self.pattern = pattern
      self.mustMatch = mustMatch
    }

    package func compiled() throws(PatternError) -> Pattern {
      // A repeat that PCRE2 makes possessive would pass any number of bytes as one step.
      try Pattern("(*NO_AUTO_POSSESS)" + pattern, unicode: false, budget: SearchBudget(total: Self.stepLimit))
    }

    func holds(in text: [UInt8]) -> Bool { (try? compiled())?.matches(text[...]) == mustMatch }
  }

  /// The languages that claim the extension.
  package var rivals: [String] = []
  /// Whether the extension is so common that a file has none of these languages unless a heuristic says so.
  package var isGeneric = false
  package var heuristics: [Heuristic] = []

  package init() {}

  init(bytes: [UInt8]) {
    for line in bytes.split(separator: .lineFeed) {
      let fields = line.split(separator: UInt8(ascii: "\t")).map { String(decoding: $0, as: UTF8.self) }
      let values = Array(fields.dropFirst())
      switch fields.first {
      case "rivals": rivals = values
      case "generic": isGeneric = true
      case "rule": heuristics.append(Heuristic(titles: values, conditions: []))
      case "has", "lacks":
        guard let last = heuristics.indices.last, let pattern = values.first else { continue }
        heuristics[last].conditions.append(Condition(pattern: pattern, mustMatch: fields.first == "has"))
      default: break
      }
    }
  }

  var bytes: [UInt8] {
    var lines = [["rivals"] + rivals]
    if isGeneric { lines.append(["generic"]) }
    for heuristic in heuristics {
      lines.append(["rule"] + heuristic.titles)
      lines += heuristic.conditions.map { [$0.mustMatch ? "has" : "lacks", $0.pattern] }
    }
    return lines.flatMap { $0.joined(separator: "\t").utf8 + [.lineFeed] }
  }

  /// Returns the languages of the first heuristic that fits a text with LF line ends.
  package func titles(for text: [UInt8]) -> [String]? {
    heuristics.first { $0.conditions.allSatisfy { $0.holds(in: text) } }?.titles
  }
}
