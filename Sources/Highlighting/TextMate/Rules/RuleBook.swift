import Patterns
import Resources

/// Where a scanner finds the grammars that one includes or that are injected into it.
package protocol GrammarSource {
  /// Returns the grammar of a scope, or nil if there is none.
  func textMateGrammar(_ scope: String) throws(Problem) -> PackedGrammar?
  /// Returns the scopes of the grammars that ask to be injected into this exact scope.
  func textMateInjections(into scope: String) -> [String]
}

/// The rules of one language, with those of all grammars that it includes. Each is loaded when it is first needed.
final class RuleBook {
  private struct Grammar {
    let packed: PackedGrammar
    /// The book's number for each of the grammar's rules that has been loaded.
    var numbers: [Int32?]
    /// The repository, which is read when another grammar first asks for a part of it.
    var exports: [String: Int]?
  }

  /// The rules and grammars that are known to be reached from the root and the injections, without passing a capture.
  ///
  /// VS Code loads just these grammars. So to it, a grammar that only a capture includes is missing.
  private struct Reach {
    private(set) var rules: Set<Int32> = []
    var grammars: Set<String> = []
    /// The rules whose includes have yet to be followed.
    var pending: [Rule] = []

    mutating func add(_ rule: Rule) {
      if rules.insert(rule.number).inserted { pending.append(rule) }
    }
  }

  /// How far to follow rules that hold only other rules, to see whether they all end at something missing.
  private static let hollowDepthLimit = 64

  private let source: any GrammarSource
  private let notices: SearchBudget
  private var grammars: [Grammar] = []
  /// The number of each grammar that has been asked for, or nil if it is missing or broken.
  private var grammarNumbers: [String: Int?] = [:]
  private var rules: [Rule] = []
  /// Whether each rule is hollow, as far as that has been asked.
  private var hollowness: [Bool?] = []
  private var reach = Reach()
  private var templateTexts: [ArraySlice<UInt8>] = []

  init(_ grammar: PackedGrammar, source: any GrammarSource, notices: SearchBudget) {
    self.source = source
    self.notices = notices
    grammarNumbers[grammar.scopeName] = add(grammar)
    _ = rule(0, ofGrammar: 0)
    reach.grammars = [grammar.scopeName]
    reach.add(root)
  }

  /// The language's own grammar, which is number 0.
  var mainGrammar: PackedGrammar { grammars[0].packed }
  var root: Rule { rules[0] }

  @inline(__always)
  subscript(number: Int32) -> Rule { rules[Int(number)] }

  func text(of template: ScopeTemplate) -> ArraySlice<UInt8> { templateTexts[Int(template.number)] }

  /// Returns a rule by its number in its grammar. Only a damaged file can name one that does not exist.
  func rule(_ index: Int, ofGrammar grammar: Int) -> Rule? {
    guard index < grammars[grammar].numbers.count else { return nil }
    if let number = grammars[grammar].numbers[index] { return self[number] }
    let packed = grammars[grammar].packed
    let rule = Rule(
      packed.rule(index), number: Int32(rules.count), grammar: grammar, of: packed, template: template)
    grammars[grammar].numbers[index] = rule.number
    rules.append(rule)
    hollowness.append(nil)
    return rule
  }

  /// Returns the language's own injections, and then the grammars that ask to be injected into it. As in VS Code, asking
  /// for `source` is enough to get into `source.js`.
  func injections() -> [(selector: String, rule: Rule)] {
    var found = injections(ofGrammar: 0)
    let parts = mainGrammar.scopeName.split(separator: ".")
    for scope in parts.indices.flatMap({ source.textMateInjections(into: parts[...$0].joined(separator: ".")) }) {
      guard let number = grammarNumber(of: scope), let root = rule(0, ofGrammar: number) else { continue }
      reach.grammars.insert(scope)
      reach.add(root)
      found.append((grammars[number].packed.injectionSelector, root))
    }
    for (_, rule) in found { reach.add(rule) }
    return found
  }

  private func injections(ofGrammar number: Int) -> [(selector: String, rule: Rule)] {
    grammars[number].packed.injections.compactMap { injection in
      rule(injection.rule, ofGrammar: number).map { (injection.selector, $0) }
    }
  }

  /// Returns the rules with a pattern that are tried inside a rule, in order. Each comes once, so a cycle ends.
  func patternRules(in owner: Rule) -> [Rule] {
    if owner.kind == .match { return [owner] }
    var found: [Rule] = []
    var seen: Set<Int32> = []
    var pending = owner.kind == .mistake ? [owner] : children(of: owner).reversed()
    while let rule = pending.popLast() {
      guard seen.insert(rule.number).inserted else { continue }
      if let mistake = rule.mistake { rule.origin.report(rule.origin.problem(mistake), to: notices) }
      if rule.opening != nil { found.append(rule) } else { pending += children(of: rule).reversed() }
    }
    return found
  }

  /// Whether all that a rule includes is missing. VS Code leaves such a rule out, as with a fence in a language that is
  /// not installed. This loads other grammars, so it is asked only once the rule has matched.
  func isHollow(_ rule: Rule, depth: Int = 0) -> Bool {
    if let known = hollowness[Int(rule.number)] { return known }
    hollowness[Int(rule.number)] = false
    guard !rule.children.isEmpty, depth < Self.hollowDepthLimit else { return false }
    let result = rule.children.allSatisfy { child in
      resolve(child, in: rule).map { isHollow($0, depth: depth + 1) } ?? true
    }
    hollowness[Int(rule.number)] = result
    return result
  }

  private func children(of rule: Rule) -> [Rule] { rule.children.compactMap { resolve($0, in: rule) } }

  private func resolve(_ reference: PackedRule.Reference, in owner: Rule) -> Rule? {
    guard reach.rules.contains(owner.number) else {
      if case .foreign(let scope, _) = reference, !isReached(scope) { return nil }
      return lookUp(reference, in: owner)
    }
    if case .foreign(let scope, _) = reference { reach.grammars.insert(scope) }
    let rule = lookUp(reference, in: owner)
    if let rule { reach.add(rule) }
    return rule
  }

  /// Follows includes until one names a grammar, or until all have been followed.
  private func isReached(_ scope: String) -> Bool {
    while !reach.grammars.contains(scope), let rule = reach.pending.popLast() {
      _ = children(of: rule)
      guard grammars[rule.grammar].numbers[0] == rule.number else { continue }
      for (_, injected) in injections(ofGrammar: rule.grammar) { reach.add(injected) }
    }
    return reach.grammars.contains(scope)
  }

  private func lookUp(_ reference: PackedRule.Reference, in owner: Rule) -> Rule? {
    switch reference {
    case .own(let index): return rule(index, ofGrammar: owner.grammar)
    case .base: return root
    case .missing: return nil
    case .foreign(let scope, let name):
      guard let grammar = grammarNumber(of: scope) else { return nil }
      if name.isEmpty || name == "$self" { return rule(0, ofGrammar: grammar) }
      if grammars[grammar].exports == nil { grammars[grammar].exports = grammars[grammar].packed.repository }
      return grammars[grammar].exports?[name].flatMap { rule($0, ofGrammar: grammar) }
    }
  }

  private func grammarNumber(of scope: String) -> Int? {
    if let known = grammarNumbers[scope] { return known }
    var number: Int?
    do { number = try source.textMateGrammar(scope).map(add) } catch {
      notices.note("\(error). That grammar is left out.")
    }
    grammarNumbers[scope] = .some(number)
    return number
  }

  private func add(_ grammar: PackedGrammar) -> Int {
    grammars.append(Grammar(packed: grammar, numbers: Array(repeating: nil, count: grammar.ruleCount)))
    return grammars.count - 1
  }

  private func template(_ text: ArraySlice<UInt8>) -> ScopeTemplate? {
    guard !text.isEmpty else { return nil }
    templateTexts.append(text)
    return ScopeTemplate(
      number: Int32(templateTexts.count - 1), refersToGroups: CapturedText.isReferred(toInName: text))
  }
}
