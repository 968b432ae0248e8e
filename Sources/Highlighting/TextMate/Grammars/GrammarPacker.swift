/// Numbers a grammar's rules, looks up their includes and translates their patterns.
///
/// It visits rules in VS Code's order, because a rule sees the repositories around the place that includes it first.
struct GrammarPacker {
  /// A `repository`, with those around it.
  private final class Repository {
    let rules: [String: WrittenRule]
    let place: String
    let outer: Repository?
    let depth: Int

    init(_ rules: [String: WrittenRule], at place: String, in outer: Repository?) {
      self.rules = rules
      self.place = place
      self.outer = outer
      depth = (outer?.depth ?? 0) + 1
    }
  }

  /// A rule that has yet to be packed.
  private struct Visit {
    let rule: WrittenRule
    let place: String
    let repository: Repository
  }

  /// The most repositories around a rule. Each include looks through all of them.
  private static let repositoryDepthLimit = 64
  /// A longer place is cut at its start, so that places take no more room than their rules.
  private static let placeLengthLimit = 200

  let header: GrammarHeader
  private(set) var rules: [PackedRule] = []
  private(set) var injections: [PackedGrammar.Injection] = []
  /// The names of the outermost repository, with their rules' numbers.
  private(set) var exports: [(name: String, rule: Int)] = []
  private var numbers: [ObjectIdentifier: Int] = [:]
  private var packedNumbers: Set<Int> = [0]
  /// The rules that the rule in hand refers to, in order.
  private var found: [Visit] = []

  /// `source` is the text of the file.
  init(_ file: GrammarFile, source: [UInt8]) {
    header = file.header
    let top = file.top
    let repository = Repository(top.repository ?? [:], at: "repository", in: nil)
    _ = number(of: top)
    var root = PackedRule(kind: .list, place: Array("patterns".utf8)[...])
    root.children = references(to: top.patterns ?? [], at: "patterns", in: repository)
    rules[0] = top.patterns == nil ? Self.mistake(top.mistake, at: root.place) ?? root : root
    packFound()

    for (selector, rule) in Self.inWrittenOrder(top.injections ?? [:], source: source) {
      injections.append(.init(selector: selector, rule: refer(to: rule, at: "injections.\(selector)", in: repository)))
      packFound()
    }
    for (name, rule) in repository.rules.sorted(by: { $0.key < $1.key }) {
      exports.append((name, refer(to: rule, at: "repository.\(name)", in: repository)))
      packFound()
    }
  }

  /// Packs the rules that have been found, and all that they lead to, depth first.
  private mutating func packFound() {
    var pending: [Visit] = []
    while true {
      pending += found.reversed()
      found.removeAll()
      guard let visit = pending.popLast() else { return }
      let number = number(of: visit.rule)
      guard packedNumbers.insert(number).inserted else { continue }
      let packed = pack(visit)
      rules[number] = packed
    }
  }

  private mutating func number(of rule: WrittenRule) -> Int {
    if let known = numbers[ObjectIdentifier(rule)] { return known }
    numbers[ObjectIdentifier(rule)] = rules.count
    rules.append(PackedRule(kind: .list, place: []))
    return rules.count - 1
  }

  private mutating func refer(to rule: WrittenRule, at place: String, in repository: Repository) -> Int {
    found.append(Visit(rule: rule, place: String(place.suffix(Self.placeLengthLimit)), repository: repository))
    return number(of: rule)
  }

  private static func mistake(_ reason: String?, at place: ArraySlice<UInt8>) -> PackedRule? {
    reason.map { PackedRule(kind: .mistake, place: place, name: bytes(of: $0)) }
  }

  private mutating func pack(_ visit: Visit) -> PackedRule {
    let rule = visit.rule
    let place = Self.bytes(of: visit.place)
    if let mistake = Self.mistake(rule.mistake, at: place) { return mistake }
    var packed = PackedRule(kind: .list, place: place, name: Self.bytes(of: rule.name))
    packed.contentName = Self.bytes(of: rule.contentName)
    var repository = visit.repository

    if let match = rule.match {
      packed.kind = .match
      packed.opening = marker(match, captures: rule.captures, of: visit)
      return packed
    } else if let begin = rule.begin {
      packed.opening = marker(begin, captures: rule.beginCaptures ?? rule.captures, of: visit)
      if let condition = rule.while {
        packed.kind = .beginWhile
        packed.closing = marker(condition, captures: rule.whileCaptures ?? rule.captures, of: visit)
      } else {
        packed.kind = rule.appliesEndLast ? .beginEndLast : .beginEnd
        packed.closing = rule.end.map { marker($0, captures: rule.endCaptures ?? rule.captures, of: visit) }
      }
    } else {
      // VS Code reads a rule's own repository only if the rule has no pattern.
      if let own = rule.repository, repository.depth < Self.repositoryDepthLimit {
        repository = Repository(own, at: "\(visit.place).repository", in: repository)
      }
      if rule.patterns == nil, let include = rule.include { packed.children = [reference(to: include, in: repository)] }
    }
    packed.children += references(to: rule.patterns ?? [], at: "\(visit.place).patterns", in: repository)
    return packed
  }

  private mutating func marker(
    _ pattern: String, captures: [String: WrittenRule]?, of visit: Visit
  ) -> PackedRule.Marker {
    let numbered = (captures ?? [:]).compactMap { key, rule in
      UInt16(key).map { (group: Int($0), key: key, rule: rule) }
    }
    var packed: [PackedRule.Capture] = []
    for (group, key, rule) in numbered.sorted(by: { ($0.group, $0.key) < ($1.group, $1.key) }) {
      let place = "\(visit.place).captures.\(key)"
      let needsRule = rule.patterns != nil || rule.mistake != nil
      packed.append(
        .init(
          group: group, name: Self.bytes(of: rule.name), contentName: Self.bytes(of: rule.contentName),
          rule: needsRule ? refer(to: rule, at: place, in: visit.repository) : nil))
    }
    return PackedRule.Marker(translation: Translation(Array(pattern.utf8)), captures: packed)
  }

  private mutating func references(
    to patterns: [WrittenRule], at place: String, in repository: Repository
  ) -> [PackedRule.Reference] {
    patterns.enumerated().map { index, rule in
      if let include = rule.include { return reference(to: include, in: repository) }
      return .own(refer(to: rule, at: "\(place)[\(index)]", in: repository))
    }
  }

  private mutating func reference(to include: String, in repository: Repository) -> PackedRule.Reference {
    if include == "$self" || include == "#$self" { return .own(0) }
    if include == "$base" || include == "#$base" { return .base }
    let scope = String(include.prefix { $0 != "#" })
    let name = String(include.dropFirst(scope.count + 1))
    guard scope.isEmpty else { return .foreign(scope: scope, name: name) }
    for owner in sequence(first: repository, next: \.outer) {
      if let rule = owner.rules[name] { return .own(refer(to: rule, at: "\(owner.place).\(name)", in: repository)) }
    }
    return .missing(include)
  }

  /// The first injection wins where two match at one place, but a decoder forgets the order of an object's members.
  private static func inWrittenOrder(
    _ injections: [String: WrittenRule], source: [UInt8]
  ) -> [(selector: String, rule: WrittenRule)] {
    guard injections.count > 1 else { return injections.map { ($0, $1) } }
    // A key stands between quotes in JSON, and between tags in a property list.
    let pieces = source.split { "\"<>".utf8.contains($0) }.drop { !$0.elementsEqual("injections".utf8) }
    let ranks = Dictionary(zip(pieces, 0...)) { first, _ in first }
    let ranked = injections.map { (rank: ranks[bytes(of: $0)] ?? .max, selector: $0, rule: $1) }
    return ranked.sorted { ($0.rank, $0.selector) < ($1.rank, $1.selector) }.map { ($0.selector, $0.rule) }
  }

  private static func bytes(of text: String?) -> ArraySlice<UInt8> { Array((text ?? "").utf8)[...] }
}
