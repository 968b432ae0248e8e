import Tokens

/// What the queries found in one range of one tree.
struct Findings {
  struct Highlight {
    let range: Range<Int>
    let stroke: Canvas.Stroke
  }

  struct Name {
    let range: Range<Int>
    let fingerprint: UInt64
  }

  struct Definition {
    var range: Range<Int>
    let fingerprint: UInt64
    /// Nil for one that is visible in all of its scope.
    var visibleFrom: Int?
    let belongsToParentScope: Bool
    var kind = TokenKind.plain
  }

  struct Injection: Equatable {
    let pattern: Int
    let language: Query.InjectionSettings.Language
    /// The captured nodes from first to last, and the parts of them that are injected.
    var extent: Range<Int>
    var ranges: [Range<Int>]

    static func outerFirst(_ left: Self, _ right: Self) -> Bool {
      (left.extent.lowerBound, right.extent.upperBound, left.pattern) < (
        right.extent.lowerBound, left.extent.upperBound, right.pattern
      )
    }
  }

  var highlights: [Highlight] = []
  /// Those that hang on whether a name resolves to a local.
  var conditionalHighlights: [(highlight: Highlight, name: Name, requiresLocal: Bool)] = []
  var scopes: [Range<Int>] = []
  var closedScopes: Set<Range<Int>> = []
  var definitions: [Definition] = []
  var references: [Name] = []
  var ignoredReferences: [Int] = []
  var injections: [Injection] = []
  var nodesVisited = 0
  var greatestDepth = 0

  func canvas(_ range: Range<Int>) -> Canvas { Canvas(range, highlights) }
}
