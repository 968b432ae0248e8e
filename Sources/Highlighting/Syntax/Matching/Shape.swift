import TreeSitter

/// What a walk or a comparison has to do at a node of some type.
struct SymbolTraits: OptionSet {
  let rawValue: UInt8

  static let named = Self(rawValue: 1)
  /// A chain, or the root of a search, asks for the node's field.
  static let needsField = Self(rawValue: 2)
  /// A shape is searched for from the node down.
  static let rootsSearch = Self(rawValue: 4)
  /// A step below a search's root asks for the node's field.
  static let isSoughtByField = Self(rawValue: 8)
}

/// What a pattern asks of one node.
struct NodeTest {
  /// The node's type, or 0 for a wildcard.
  let symbol: Grammar.Symbol
  /// Whether a wildcard matches only named nodes.
  let needsName: Bool
  /// The field that the node has in its parent, or 0 for any.
  var field: Grammar.Field = 0

  /// As in tree-sitter, a wildcard does not match `ERROR`, which is the last symbol.
  func accepts(_ candidate: Grammar.Symbol, traits: [SymbolTraits]) -> Bool {
    guard symbol == 0 else { return candidate == symbol }
    return candidate < traits.count - 1 && (!needsName || traits[Int(candidate)].contains(.named))
  }
}

/// A pattern with no choices in it.
struct Shape {
  var test: NodeTest
  var slots: [Int] = []
  var absentFields: [Grammar.Field] = []
  var children: [Shape] = []
  /// Whether an anchor stands before this node.
  var isAnchored = false
  /// Whether an anchor stands after this node, the last of its parent's.
  var isLast = false

  var capturesAnything: Bool { !slots.isEmpty || children.contains(where: \.capturesAnything) }
}

/// Writes out the choices of patterns, within limits that keep a query's tables small.
struct ShapeExpander {
  private struct Size {
    var shapes: Int
    var steps: Int
  }

  /// A pattern with more shapes than this is left to tree-sitter.
  private static let shapeLimit = 4096
  /// A pattern that would take the steps in all of a query's shapes beyond this is left to tree-sitter.
  private static let stepLimit = 1 << 17

  private var stepsLeft = Self.stepLimit

  /// The plain shapes that a pattern stands for, or nil if it is left to tree-sitter.
  mutating func shapes(of pattern: QueryPattern, slots: PatternSlots, names: inout GrammarNames) -> [Shape]? {
    guard let size = Self.size(of: pattern.root), size.steps <= stepsLeft else { return nil }
    stepsLeft -= size.steps
    return Self.shapes(of: pattern.root, slots: slots, names: &names)
  }

  /// How much a step comes to with its choices written out, or nil if that is past the limits.
  private static func size(of step: QueryPattern.Step) -> Size? {
    let isGroup = step.kind == .choice || step.kind == .sequence
    var total = isGroup ? Size(shapes: 0, steps: 0) : Size(shapes: 1, steps: 1)
    for child in step.children {
      guard let size = size(of: child) else { return nil }
      if isGroup {
        total.steps += size.steps
        total.shapes += size.shapes
      } else {
        total.steps = total.steps * size.shapes + size.steps * total.shapes
        total.shapes *= size.shapes
      }
      guard isGroup || total.shapes <= shapeLimit, total.steps <= stepLimit else { return nil }
    }
    // Each shape has its own copy of the captures and the absent fields.
    total.steps += total.shapes * (step.captures.count + step.absentFields.count)
    return total
  }

  /// The plain shapes that a step stands for, or nil if only tree-sitter can match it.
  private static func shapes(of step: QueryPattern.Step, slots: PatternSlots, names: inout GrammarNames) -> [Shape]? {
    guard !step.isRepeated else { return nil }
    var choices: [[Shape]] = []
    for child in step.children {
      guard let shapes = shapes(of: child, slots: slots, names: &names) else { return nil }
      choices.append(shapes)
    }
    var result: [Shape]
    switch step.kind {
    case .special: return nil
    case .sequence where choices.count > 1 || step.children.contains { $0.isAnchored || $0.isLast }: return nil
    case .choice, .sequence: result = choices.flatMap { $0 }
    case .named, .anonymous, .anyNamed, .any:
      let symbol = names.symbol(of: step.kind) ?? 0
      guard symbol == 0 || !names.grammar.isSupertype(symbol) else { return nil }
      let test = NodeTest(symbol: symbol, needsName: step.kind == .anyNamed)
      result = [Shape(test: test, absentFields: step.absentFields.compactMap(names.grammar.field))]
      for options in choices {
        if options.count > 1 { result = result.flatMap { repeatElement($0, count: options.count) } }
        for index in result.indices { result[index].children.append(options[index % options.count]) }
      }
    }
    let field = step.field.flatMap(names.grammar.field)
    let captured = step.captures.compactMap { slots[$0] }
    for index in result.indices {
      result[index].slots += captured
      if let field { result[index].test.field = field }
      result[index].isAnchored = step.isAnchored
      result[index].isLast = step.isLast
    }
    return result
  }
}
