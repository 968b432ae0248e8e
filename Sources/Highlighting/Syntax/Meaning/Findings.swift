import Text
import Tokens

/// What a `ColourQuery` found in one range of one tree. `FindingsRecorder` builds it.
struct Findings {
  struct Highlight {
    let range: Range<Int>
    let stroke: Canvas.Stroke
  }

  /// A highlight that shows only if its name resolves to a local, or only if it does not.
  struct ConditionalHighlight {
    let highlight: Highlight
    let name: Name
    let requiresLocal: Bool
  }

  /// A name in the text. Names are compared by the fingerprints of their bytes.
  struct Name {
    let range: Range<Int>
    let fingerprint: UInt64
  }

  struct Definition: Hashable {
    var range: Range<Int>
    let fingerprint: UInt64
    /// The offset from which references see the definition, or nil if it is visible in all of its scope.
    var visibleFrom: Int?
    let belongsToParentScope: Bool
    /// Whether the pattern is one of limn's own.
    let isBuiltIn: Bool
    /// The colour that the definition passes on to its references.
    var kind = TokenKind.plain
  }

  struct Injection: Equatable {
    let pattern: Int
    let language: InjectionSettings.Language
    /// The text from the first captured node to the last.
    let extent: Range<Int>
    /// The parts of the captured nodes that are injected.
    let ranges: [Range<Int>]

    /// The same injection in the text after an edit.
    func stretched(by edit: TextEdit) -> Self {
      Self(pattern: pattern, language: language, extent: edit.stretch(extent), ranges: ranges.map(edit.stretch))
    }

    /// Orders injections by their starts, then the longer first, and then by their patterns.
    static func outerFirst(_ left: Self, _ right: Self) -> Bool {
      left.extent == right.extent ? left.pattern < right.pattern : Range.outerFirst(left.extent, right.extent)
    }
  }

  var highlights: [Highlight] = []
  var conditionalHighlights: [ConditionalHighlight] = []
  var scopes: [Range<Int>] = []
  /// The scopes from which outer definitions cannot be seen.
  var closedScopes: Set<Range<Int>> = []
  var definitions: [Definition] = []
  var references: [Name] = []
  /// The starts of the references that a pattern says to ignore.
  var ignoredReferences: [Int] = []
  var injections: [Injection] = []
  /// The depth of the deepest node that the walk visited.
  var greatestDepth = 0

  /// The references in order, without those that are ignored or that are themselves definitions. A hoisted definition
  /// stays: in Python, an assignment to a parameter is still that parameter.
  var realReferences: [Name] {
    let definitionStarts = definitions.filter { $0.visibleFrom != nil }.map(\.range.lowerBound)
    let excluded = (ignoredReferences + definitionStarts).sorted()
    var next = 0
    return references.sortedByStart(\.range.lowerBound).filter { reference in
      while next < excluded.count, excluded[next] < reference.range.lowerBound { next += 1 }
      return next == excluded.count || excluded[next] != reference.range.lowerBound
    }
  }
}

extension Range<Int> {
  /// Orders ranges by their starts, and puts the longer of two with one start first.
  static func outerFirst(_ left: Self, _ right: Self) -> Bool {
    left.lowerBound == right.lowerBound ? left.upperBound > right.upperBound : left.lowerBound < right.lowerBound
  }
}
