/// Tells an open document from all others of its `Highlighter`, also from those that were closed before.
package struct DocumentID: Hashable, Sendable {
  /// The id in a job that is about no document, and only has the worker forget closed ones.
  static let none = Self(number: 0)

  /// The number under which a worker mirrors the document.
  let number: Int

  package init(number: Int) { self.number = number }
}

/// Names a layer, which is one source of a document's colours.
package struct LayerID: Hashable, Comparable, Sendable {
  package static let lexer = Self("lexer")
  package static let syntax = Self("syntax")
  package static let processors = Self("processors")
  /// The tokens of another language server.
  package static let semantic = Self("semantic")
  /// The colours of an editor's marks.
  package static let marks = Self("marks")

  /// The name that clients see.
  package let name: String

  package init(_ name: String) { self.name = name }

  /// Whether limn fills this layer itself, so that a client must choose another name.
  package var isReserved: Bool { [.lexer, .syntax, .processors, .semantic, .marks].contains(self) }

  package static func < (left: Self, right: Self) -> Bool { left.name < right.name }
}
