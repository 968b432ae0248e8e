/// A rule as a `PackedGrammar` stores it, with its includes looked up and its patterns translated.
struct PackedRule {
  enum Kind: Int {
    /// The rule only holds other rules.
    case list
    case match
    /// The rule opens at `begin`, and stays open until `end`, or while each line has `while`.
    case beginEnd, beginWhile
    /// This is `beginEnd` with `applyEndPatternLast`.
    case beginEndLast
    /// The rule cannot be used. Its `name` says why.
    case mistake
  }

  enum Reference: Hashable {
    /// A rule of the same grammar, by its number.
    case own(Int)
    /// The root of the grammar that the text is in, which is written `$base`.
    case base
    /// A rule of another grammar. An empty name stands for its root.
    case foreign(scope: String, name: String)
    /// A name that the repository does not have.
    case missing(String)
  }

  struct Capture {
    let group: Int
    let name: ArraySlice<UInt8>
    let contentName: ArraySlice<UInt8>
    /// The number of the rule with which the group's text is scanned again.
    let rule: Int?
  }

  /// A pattern, with what its groups mean.
  struct Marker {
    let translation: Translation
    /// The captures, in the order of their groups.
    let captures: [Capture]
  }

  var kind: Kind
  /// Where the rule stands in its file, as in `repository.string.patterns[2]`.
  let place: ArraySlice<UInt8>
  var name: ArraySlice<UInt8> = []
  var contentName: ArraySlice<UInt8> = []
  /// The rule's `match` or `begin`.
  var opening: Marker?
  /// The rule's `end` or `while`.
  var closing: Marker?
  var children: [Reference] = []
}

extension PackedRule {
  private enum ReferenceTag: Int {
    case own, base, foreign, missing
  }

  private static let textStartFlag = 1
  private static let searchStartFlag = 2

  func write(to writer: inout PackWriter) {
    writer.write(kind.rawValue)
    for text in [place, name, contentName] { writer.write(text) }
    for marker in [opening, closing] {
      writer.write(marker == nil ? 0 : 1)
      if let marker { Self.write(marker, to: &writer) }
    }
    writer.write(children.count)
    for child in children { Self.write(child, to: &writer) }
  }

  init(from reader: inout PackReader) {
    kind = Kind(rawValue: reader.number()) ?? .list
    place = reader.bytes()
    name = reader.bytes()
    contentName = reader.bytes()
    opening = reader.number() == 0 ? nil : Self.marker(from: &reader)
    closing = reader.number() == 0 ? nil : Self.marker(from: &reader)
    children = reader.list(of: Self.reference)
  }

  private static func write(_ marker: Marker, to writer: inout PackWriter) {
    let translation = marker.translation
    writer.write(marker.captures.count)
    for capture in marker.captures {
      writer.write(capture.group)
      writer.write(capture.name)
      writer.write(capture.contentName)
      writer.write(capture.rule.map { $0 + 1 } ?? 0)
    }
    writer.write(translation.original)
    writer.write(translation.ascii)
    writer.write((translation.hasTextStart ? textStartFlag : 0) | (translation.hasSearchStart ? searchStartFlag : 0))
    writer.write(translation.filter)
  }

  private static func marker(from reader: inout PackReader) -> Marker {
    let captures = reader.list { reader in
      let group = reader.number()
      let name = reader.bytes()
      let contentName = reader.bytes()
      let ruleAfter = reader.number()
      return Capture(group: group, name: name, contentName: contentName, rule: ruleAfter == 0 ? nil : ruleAfter - 1)
    }
    let original = reader.bytes()
    let ascii = reader.bytes()
    let flags = reader.number()
    let translation = Translation(
      original: original, ascii: ascii, filter: reader.filter(), hasTextStart: flags & textStartFlag != 0,
      hasSearchStart: flags & searchStartFlag != 0)
    return Marker(translation: translation, captures: captures)
  }

  private static func write(_ reference: Reference, to writer: inout PackWriter) {
    switch reference {
    case .own(let number):
      writer.write(ReferenceTag.own.rawValue)
      writer.write(number)
    case .base: writer.write(ReferenceTag.base.rawValue)
    case .foreign(let scope, let name):
      writer.write(ReferenceTag.foreign.rawValue)
      writer.write(scope)
      writer.write(name)
    case .missing(let name):
      writer.write(ReferenceTag.missing.rawValue)
      writer.write(name)
    }
  }

  private static func reference(from reader: inout PackReader) -> Reference {
    switch ReferenceTag(rawValue: reader.number()) {
    case .own: .own(reader.number())
    case .base: .base
    case .foreign: .foreign(scope: reader.string(), name: reader.string())
    case .missing, nil: .missing(reader.string())
    }
  }
}
