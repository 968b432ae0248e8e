import Resources

/// One top-level pattern of a query, as it is written.
struct QueryPattern {
  /// One node of the pattern, or a group of them.
  struct Step {
    enum Kind: Equatable {
      case named(String)
      case anonymous(String)
      case anyNamed
      case any
      /// `[…]`: the children are the choices.
      case choice
      /// `(…)` with no type: the children are siblings.
      case sequence
      /// `(MISSING …)` and `(supertype/type)`, which only tree-sitter matches.
      case special
    }

    var kind: Kind
    var field: String?
    var children: [Step] = []
    var absentFields: [String] = []
    var captures: [String] = []
    /// Whether the step has a quantifier: `?`, `*` or `+`.
    var isRepeated = false
    /// Whether an anchor stands before this step.
    var isAnchored = false
    /// Whether an anchor stands after this step, the last of its parent's.
    var isLast = false
    var line: Int

    /// The first answer for this step and all below it, in the order in which they are written.
    func firstResult<Result>(of look: (borrowing Step) -> Result?) -> Result? {
      if let result = look(self) { return result }
      for index in children.indices {
        if let result = children[index].firstResult(of: look) { return result }
      }
      return nil
    }

    /// The capture names of this step and all below it, in the order in which they are written.
    var allCaptures: [String] {
      var names: [String] = []
      addCaptures(to: &names)
      return names
    }

    private func addCaptures(to names: inout [String]) {
      for index in children.indices { children[index].addCaptures(to: &names) }
      if !captures.isEmpty { names += captures }
    }
  }

  enum Argument: Equatable {
    case capture(String)
    case text(String)
  }

  /// A predicate or a directive. The name has no `#`.
  struct Call {
    var name: String
    var arguments: [Argument]
    let line: Int

    /// The arguments that are not captures.
    var texts: [String] { arguments.compactMap { if case .text(let text) = $0 { text } else { nil } } }
  }

  let root: Step
  var calls: [Call]
  let file: SourceFile
  /// The pattern's bytes in the file.
  let span: Range<Int>
  /// Whether the comment `; optional` stands before the pattern, so that it is dropped if it does not fit the grammar.
  let isOptional: Bool
  var dialect = Dialect.unstated
  /// Whether any mistake costs only this pattern, with no warning. Users cannot mend the queries of an adopted grammar,
  /// and have heard of their mistakes when they adopted it.
  var isLenient = false

  func problem(_ message: String, line: Int? = nil) -> Problem {
    Problem(message, in: file.path, line: line ?? root.line)
  }
}
