import Resources
import Tokens
import TreeSitter

/// A language's highlights, injections and locals, compiled so that one walk of a tree matches them all.
///
/// With its choices written out, a pattern is a set of plain shapes. A chain is matched from its innermost node up,
/// against the walk's stack. Any other shape is searched for from its root down. What only tree-sitter can match goes
/// to a `NativeQuery`.
final class Query {
  enum Role: Equatable {
    case unused
    case highlight(TokenKind)
    case scope, definition, definitionValue, reference, ignoredReference
    case injectionContent, injectionLanguage
  }

  /// A move of a capture's start and end, in rows and columns.
  struct Offset {
    let start: (rows: Int, columns: Int)
    let end: (rows: Int, columns: Int)
  }

  /// One capture name of one pattern.
  struct Slot {
    let pattern: Int
    var role: Role
    var priority = Canvas.defaultPriority
    /// Of two highlights on one node, the higher rank wins.
    var rank: Int
    var offset: Offset?
    /// Whether an edit inside the captured node can change what the match means.
    var readsText = false
    /// `#is? local` or `#is-not? local`.
    var requiresLocal: Bool?
    var isHoisted = false
    /// A scope from which outer definitions cannot be seen.
    var isClosed = false
    var belongsToParentScope = false
  }

  struct InjectionSettings {
    enum Language: Equatable {
      case captured, own, parent
      case named(String)
    }
    enum Children: Equatable {
      case included, namedLeftOut
      case only(Grammar.Symbol?)
    }

    var language = Language.captured
    var children = Children.namedLeftOut
    var isCombined = false
  }

  final class Pattern {
    let origin: (path: String, line: Int)
    var predicates: [Predicate] = []
    var condition = Condition.none
    var injection = InjectionSettings()

    init(origin: (path: String, line: Int)) { self.origin = origin }
  }

  struct NodeTest {
    /// 0 for a wildcard.
    var symbol: Grammar.Symbol = 0
    var needsName = false
    /// 0 for any.
    var field: Grammar.Field = 0

    /// As in tree-sitter, a wildcard does not match `ERROR`, which is the last symbol.
    func accepts(_ candidate: Grammar.Symbol, traits: [Traits]) -> Bool {
      guard symbol == 0 else { return candidate == symbol }
      return candidate < traits.count - 1 && (!needsName || traits[Int(candidate)].contains(.named))
    }
  }

  /// A pattern with no choices in it.
  struct Shape {
    var test = NodeTest()
    var slots: [Int] = []
    var absentFields: [Grammar.Field] = []
    var children: [Shape] = []
    var isAnchored = false
    var isLast = false

    var capturesAnything: Bool { !slots.isEmpty || children.contains(where: \.capturesAnything) }
  }

  /// One node of a shape, in a list that has each before its children. Its numbers count from the shape's root.
  struct Step {
    let test: NodeTest
    let parent: Int
    /// The step of the sibling before it.
    let previous: Int?
    /// The first step that is not below it.
    var end = 0
    let depth: Int
    /// In `stepSlots` and `absentFields`.
    let slots: Range<Int>
    let absentFields: Range<Int>
    let isAnchored: Bool
    let isLast: Bool
    /// A later place for a step that captures nothing could only repeat the matches of the first.
    let needsOnlyOnePlace: Bool
  }

  /// What a pattern's predicates depend on.
  enum Condition: Equatable {
    case none
    /// Only on the captured text, so the verdict can be kept, under this bit.
    case onText(bit: UInt64)
    case other
  }

  struct Chain {
    /// In `chainTests`, from the captured node outwards.
    let tests: Range<Int>
    let slot: Int
    let condition: Condition
    let isHighlight: Bool
    let coloursWholeNode: Bool
  }

  /// What a walk or a comparison has to do at a node of some type.
  struct Traits: OptionSet {
    let rawValue: UInt8

    static let named = Self(rawValue: 1)
    static let needsField = Self(rawValue: 2)
    static let rootsSearch = Self(rawValue: 4)
    /// A step below a search's root asks for its field.
    static let isSoughtByField = Self(rawValue: 8)
  }

  let grammar: Grammar
  var patterns: [Pattern] = []
  var tables: MatchTables
  /// tree-sitter's query; for each of its patterns, ours; and for each capture number, our slot.
  var native: (query: NativeQuery, patterns: [(number: Int, slots: [Int?])])?
  var warnings: [Problem] = []
  var hasLocals = false
  var hasInjections = false
  var hasCombinedInjections = false
  /// How many patterns have a bit in the verdict cache.
  var cachedPatternCount = 0

  init(grammar: Grammar) {
    (self.grammar, tables) = (grammar, MatchTables(symbolCount: grammar.symbolCount))
    tables.traits = (0..<grammar.symbolCount).map { grammar.isNamed(Grammar.Symbol($0)) ? .named : [] }
  }
}
