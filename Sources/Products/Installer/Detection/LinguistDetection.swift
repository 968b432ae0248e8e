import JSON
import Languages
import Patterns
import Platform
import Resources

/// Turns Linguist's heuristics and the numbers of its classifier into a `DetectionFile`.
enum LinguistDetection {
  private struct Claims: Decodable {
    let extensions: [String]?
  }

  /// The dictionaries are by title, and the inner one is by token.
  private struct Samples: Decodable {
    let tokens: [String: [String: Int]]
    let sampleCounts: [String: Int]
    let allTokens: Int

    private enum CodingKeys: String, CodingKey {
      case tokens
      case sampleCounts = "languages"
      case allTokens = "tokens_total"
    }
  }

  /// Reads the files in Linguist's folder `lib/linguist`, and writes the result to `path`.
  static func install(from library: String, to path: String) throws(Problem) {
    let rules = try rules(in: library)
    // The classifier is only ever asked about rivals.
    let titles = Set(rules.values.flatMap { $0.rivals + $0.heuristics.flatMap(\.titles) })
    let samples = try weights(of: titles, in: SourceFile(reading: "\(library)/samples.json"))
    do { try Files.write(DetectionFile.bytes(rules: rules, samples: samples), to: path) } catch {
      throw Problem("\(error)", in: path)
    }
  }

  /// Returns the rules for each extension that is generic, or that several languages claim.
  private static func rules(in library: String) throws(Problem) -> [String: ExtensionRules] {
    var rules: [String: ExtensionRules] = [:]
    let languages: [String: Claims] = try SourceFile(reading: "\(library)/languages.json").decode()
    for (title, claims) in languages.sorted(by: { $0.key < $1.key }) {
      for suffix in Set((claims.extensions ?? []).map(key)) { rules[suffix, default: .init()].rivals.append(title) }
    }
    let generic = try YAMLReader.read(SourceFile(reading: "\(library)/generic.yml"))
    for suffix in strings(generic["extensions"]).map(key) { rules[suffix]?.isGeneric = true }
    rules = rules.filter { $0.value.isGeneric || $0.value.rivals.count > 1 }

    let file = try SourceFile(reading: "\(library)/heuristics.yml")
    let heuristics = try YAMLReader.read(file)
    guard let groups = heuristics["disambiguations"]?.elements else {
      throw Problem("there is no list 'disambiguations'", in: file.path)
    }
    for group in groups {
      var found: [ExtensionRules.Heuristic] = []
      for rule in group["rules"]?.elements ?? [] {
        let conditions = try conditions(of: rule, namedPatterns: heuristics["named_patterns"], path: file.path)
        found.append(ExtensionRules.Heuristic(titles: strings(rule["language"]), conditions: conditions))
      }
      for suffix in strings(group["extensions"]).map(key) { rules[suffix]?.heuristics = found }
    }
    return rules
  }

  private static func conditions(of rule: JSON, namedPatterns: JSON?, path: String) throws(Problem)
    -> [ExtensionRules.Condition]
  {
    var conditions: [ExtensionRules.Condition] = []
    func add(_ patterns: JSON?, mustMatch: Bool) throws(Problem) {
      guard let patterns else { return }
      let condition = ExtensionRules.Condition(pattern: RubyPattern.translate(strings(patterns)), mustMatch: mustMatch)
      do { _ = try condition.compiled() } catch {
        throw Problem("bad pattern \(strings(patterns)): \(error)", in: path)
      }
      conditions.append(condition)
    }

    try add(rule["pattern"], mustMatch: true)
    try add(rule["negative_pattern"], mustMatch: false)
    if let name = rule["named_pattern"]?.string {
      guard let patterns = namedPatterns?[name] else { throw Problem("there is no pattern '\(name)'", in: path) }
      try add(patterns, mustMatch: true)
    }
    for part in rule["and"]?.elements ?? [] {
      conditions += try Self.conditions(of: part, namedPatterns: namedPatterns, path: path)
    }
    return conditions
  }

  private static func weights(of titles: Set<String>, in file: SourceFile) throws(Problem) -> [String: TokenWeights] {
    let samples: Samples = try file.decode()
    var weights: [String: TokenWeights] = [:]
    for (title, counts) in samples.tokens where titles.contains(title) {
      guard let sampleCount = samples.sampleCounts[title], sampleCount > 0, samples.allTokens > 0,
        counts.values.allSatisfy({ $0 > 0 })
      else { throw Problem("the counts for '\(title)' are not all positive", in: file.path) }
      weights[title] = TokenWeights(counts: counts, sampleCount: sampleCount, allTokens: samples.allTokens)
    }
    return weights
  }

  /// Returns an extension as detection looks it up.
  private static func key(_ suffix: String) -> String { String(suffix.lowercased().drop { $0 == "." }) }

  /// Linguist writes one string in place of a list of one.
  private static func strings(_ value: JSON?) -> [String] {
    (value?.elements ?? value.map { [$0] } ?? []).compactMap(\.string)
  }
}
