import Text
import TreeSitter

/// Finds the definition and the references of a local name. Its offsets count from the document's start.
struct UseFinder {
  /// A place where a name is written, with what it stands for there.
  private struct Occurrence: Hashable {
    enum Binding: Hashable {
      case local(definition: Range<Int>, scope: Range<Int>)
      /// No scope around the reference defines its name.
      case free
      case definesFileLevel(Findings.Definition)
    }

    let range: Range<Int>
    let binding: Binding
  }

  /// Each place where a file-level name is written costs a walk from the root, so past this many, near ones are joined.
  private static let searchedPlaceLimit = 1024
  /// A common name is written all over a huge text. Only the nearest parts that hold it are parsed, up to this much.
  private static let searchedByteLimit = 4 << 20

  private let placed: PlacedTree

  /// Returns the uses of the name at a position, in the order of the text. The innermost tree that has any decides.
  static func uses(at offset: Int, in document: DocumentAnswerer) -> [NameUse] {
    let place = offset..<offset
    let (inner, freeName) = document.read(around: place) { root -> ([NameUse], Range<Int>?) in
      for placed in root.trees(at: offset).reversed() {
        let finder = UseFinder(placed: placed)
        guard let target = finder.occurrences(in: place).first(where: { $0.range.touches(place) }) else { continue }
        if case .local(let definition, let scope) = target.binding {
          let found = finder.occurrences(in: scope).filter { $0.binding == target.binding }
          return (uses(found.map(\.range), of: definition), nil)
        }
        guard placed.tree.depth > 0 else { return ([], target.range) }
        let spelling = document.text.bytes(in: target.range)
        let found = fileLevelUses(of: target.range, spelling, among: finder.occurrences(ofName: spelling))
        if !found.isEmpty { return (found, nil) }
      }
      return ([], nil)
    }
    guard let freeName else { return inner }
    let spelling = document.text.bytes(in: freeName)
    let parts = parts(holding: spelling, near: offset, in: document)
    let found = document.fromEach(of: parts) { UseFinder(placed: $0).occurrences(ofName: spelling) }
    return fileLevelUses(of: freeName, spelling, among: found)
  }

  private static func parts(holding spelling: [UInt8], near offset: Int, in document: DocumentAnswerer) -> [Range<Int>]
  {
    let own = document.part(at: offset)
    guard own != document.text.all else { return [own] }
    var parts: [Range<Int>] = []
    for place in FileScope.places(of: [spelling], in: document.text.all, TreeText(document.text)).ranges {
      if parts.last?.contains(place.lowerBound) != true { parts.append(document.part(at: place.lowerBound)) }
    }
    func distance(_ part: Range<Int>) -> Int { abs(part.lowerBound - own.lowerBound) }
    var nearest: [Range<Int>] = []
    var bytes = 0
    for part in parts.sorted(by: { distance($0) < distance($1) }) where bytes < searchedByteLimit {
      nearest.append(part)
      bytes += part.count
    }
    return nearest
  }

  /// Resolves the free references among some occurrences, and returns those that mean the same as the one at `target`.
  private static func fileLevelUses(of target: Range<Int>, _ spelling: [UInt8], among found: [Occurrence]) -> [NameUse]
  {
    let fingerprint = spelling.fingerprint
    let definitions = found.compactMap { occurrence -> Findings.Definition? in
      if case .definesFileLevel(let definition) = occurrence.binding { definition } else { nil }
    }.sorted { $0.sortKey < $1.sortKey }
    var meanings: [Range<Int>: Range<Int>] = [:]
    for definition in definitions { meanings[definition.range] = definition.range }
    for occurrence in found where occurrence.binding == .free {
      guard let meant = definitions.definition(of: fingerprint, at: occurrence.range.lowerBound) else { continue }
      meanings[occurrence.range] = meant.range
    }
    guard let definition = meanings[target] else { return [] }
    return uses(Array(meanings.filter { $0.value == definition }.keys), of: definition)
  }

  private static func uses(_ ranges: [Range<Int>], of definition: Range<Int>) -> [NameUse] {
    Set(ranges).sorted(by: Range.outerFirst).map { NameUse(range: $0, isDefinition: $0 == definition) }
  }

  private func occurrences(ofName spelling: [UInt8]) -> [Occurrence] {
    let places = FileScope.places(of: [spelling], in: placed.inTree(placed.extent), placed.text)
    let found = places.coarsened(to: Self.searchedPlaceLimit).ranges.flatMap { occurrences(in: placed.inDocument($0)) }
    return Set(found).filter { $0.range.count == spelling.count && placed.text.rope.bytes(in: $0.range) == spelling }
  }

  /// The references in a range, and then the definitions that are not also references to another in their scope.
  private func occurrences(in place: Range<Int>) -> [Occurrence] {
    let range = placed.inTree(place)
    let findings = placed.tree.findings(in: range, placed.text, placed.pass)
    var resolver = LocalsResolver(
      findings, canvas: Canvas(range, findings.highlights), in: placed.tree, placed.text, placed.pass)
    func local(_ definition: Findings.Definition, in scope: Range<Int>) -> Occurrence.Binding {
      .local(
        definition: placed.inDocument(definition.range.shifted(by: scope.lowerBound)), scope: placed.inDocument(scope))
    }

    var bound: [Occurrence] = []
    var free: [Occurrence] = []
    for reference in findings.realReferences {
      let range = placed.inDocument(reference.range)
      if let (definition, scope) = resolver.resolveInScopes(reference) {
        bound.append(Occurrence(range: range, binding: local(definition, in: scope)))
      } else if resolver.seesFileLevel {
        free.append(Occurrence(range: range, binding: .free))
      }
    }
    var taken = Set(bound.map(\.range))
    for scope in Scope.all(in: findings) {
      for definition in scope.definitions {
        let range = placed.inDocument(definition.range.shifted(by: scope.range.lowerBound))
        if taken.insert(range).inserted {
          bound.append(Occurrence(range: range, binding: local(definition, in: scope.range)))
        }
      }
    }
    for var definition in placed.tree.fileLevelDefinitions(in: range, placed.text, placed.pass) {
      definition.range = placed.inDocument(definition.range)
      definition.visibleFrom? += placed.text.origin
      free.append(Occurrence(range: definition.range, binding: .definesFileLevel(definition)))
    }
    return bound + free.filter { !taken.contains($0.range) }
  }
}
