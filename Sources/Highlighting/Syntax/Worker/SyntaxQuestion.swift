import Text

/// A question to a document's trees. The case of `SyntaxAnswer` with the same name answers it.
package enum SyntaxQuestion: Equatable, Sendable {
  /// Why the byte at an offset has its colour.
  case explanation(at: Int)
  /// The extents of the nodes that hold a range.
  case enclosingNodes(Range<Int>)
  /// The definition and the references of the local name at an offset.
  case uses(at: Int)
  case folds
  case nestedDocuments
  case errors

  /// The same question about the text after an edit.
  package func moved(by edit: TextEdit) -> Self {
    switch self {
    case .explanation(let offset): .explanation(at: edit.stretch(offset..<offset).lowerBound)
    case .enclosingNodes(let range): .enclosingNodes(edit.stretch(range))
    case .uses(let offset): .uses(at: edit.stretch(offset..<offset).lowerBound)
    case .folds, .nestedDocuments, .errors: self
    }
  }
}

/// A worker's answer to a `SyntaxQuestion`. Its ranges count from the document's start.
package enum SyntaxAnswer: Equatable, Sendable {
  /// One entry for each tree that holds the byte, from the document's own tree inwards.
  case explanation([TreeExplanation])
  case enclosingNodes([Range<Int>])
  case uses([NameUse])
  case folds([FoldableNode])
  case nestedDocuments([NestedDocument])
  case errors([SyntaxError])

  /// The answer without the parts that reach past the end of the text. A corrupted worker can send such parts.
  package func confined(toLength length: Int) -> Self {
    func fits(_ range: Range<Int>) -> Bool { range.upperBound <= length }
    return switch self {
    case .explanation(let trees): .explanation(trees.filter { fits($0.range) })
    case .enclosingNodes(let ranges): .enclosingNodes(ranges.filter(fits))
    case .uses(let uses): .uses(uses.filter { fits($0.range) })
    case .folds(let nodes): .folds(nodes.filter { fits($0.range) })
    case .nestedDocuments(let documents): .nestedDocuments(documents.filter { $0.ranges.allSatisfy(fits) })
    case .errors(let errors): .errors(errors.filter { fits($0.range) })
    }
  }
}

/// What one tree has at a position.
package struct TreeExplanation: Equatable, Sendable {
  package enum Source: Equatable, Sendable {
    /// No pattern colours the position.
    case nothing
    /// The name has the colour of its definition.
    case locals
    /// The pattern that won, as `FILE:LINE`.
    case pattern(String)
  }

  /// The capture that won, or else the innermost node.
  package let range: Range<Int>
  package let language: String
  package let source: Source
  /// The node types from the root down.
  package let nodes: [String]
}

/// A place where a local name is defined or referred to.
package struct NameUse: Equatable, Sendable {
  package let range: Range<Int>
  package let isDefinition: Bool
}

/// A named node that spans several lines.
package struct FoldableNode: Equatable, Sendable {
  package let range: Range<Int>
  package let type: String
}

/// Code in another language, such as a fence. Its ranges are parsed as one text.
package struct NestedDocument: Equatable, Sendable {
  package let language: String
  package let ranges: [Range<Int>]
}

/// A place that the document's own grammar cannot parse.
package struct SyntaxError: Equatable, Sendable {
  package let range: Range<Int>
  /// The token that the parser had to make up, if that is the error.
  package let missing: String?
}
