// To add a question, give it a case in `SyntaxQuestion`, in its `Topic` and in `SyntaxAnswer`. The compiler then asks
// for one line in each switch of this file, and for the answer itself in `DocumentAnswerer`.
// An answer is a list of `AnswerItem`s.

import Text

/// A question to a document's trees. The case of `SyntaxAnswer` with the same name answers it.
package enum SyntaxQuestion: Equatable, Sendable {
  /// Why the byte at an offset has its colour.
  case explanation(at: Int)
  /// The extents of the nodes that hold a range.
  case enclosingNodes(Range<Int>)
  /// The symbols that touch a range.
  case symbols(Range<Int>)
  /// The text objects in a range, or with a search the one nearest to the range's start.
  case textObjects(Range<Int>, search: TextObjectSearch?)
  /// The definition and the references of the local name at an offset.
  case uses(at: Int)
  /// The language and the node around an offset, in each tree there.
  case context(at: Int)
  /// The pair of angle brackets, tag names or keywords with a half at an offset.
  case pair(at: Int)
  /// The parts of a range in which plain text is written for people.
  case prose(in: Range<Int>)
  /// Where the lines that a range touches should start.
  case indentation(Range<Int>)
  case folds
  case nestedDocuments
  case errors

  /// What a question is about. It is the tag that the question and its answer share on the wire.
  package enum Topic: Int, CaseIterable, Sendable {
    case context, pair, prose
    case symbols, textObjects
    case explanation, enclosingNodes, uses, folds, nestedDocuments, errors
    case indentation
  }

  /// The topic, and the place that the question is about. One about the whole text has an empty place.
  package var parts: (topic: Topic, place: Range<Int>) {
    switch self {
    case .explanation(let offset): (.explanation, offset..<offset)
    case .enclosingNodes(let range): (.enclosingNodes, range)
    case .symbols(let range): (.symbols, range)
    case .textObjects(let range, _): (.textObjects, range)
    case .uses(let offset): (.uses, offset..<offset)
    case .context(let offset): (.context, offset..<offset)
    case .pair(let offset): (.pair, offset..<offset)
    case .prose(let range): (.prose, range)
    case .indentation(let range): (.indentation, range)
    case .folds: (.folds, 0..<0)
    case .nestedDocuments: (.nestedDocuments, 0..<0)
    case .errors: (.errors, 0..<0)
    }
  }

  /// What a question about text objects looks for. Other questions have none.
  var search: TextObjectSearch? { if case .textObjects(_, let search) = self { search } else { nil } }

  /// Puts a question together from its `parts` and its `search`.
  init(_ topic: Topic, at place: Range<Int>, search: TextObjectSearch?) {
    switch topic {
    case .explanation: self = .explanation(at: place.lowerBound)
    case .enclosingNodes: self = .enclosingNodes(place)
    case .symbols: self = .symbols(place)
    case .textObjects: self = .textObjects(place, search: search)
    case .uses: self = .uses(at: place.lowerBound)
    case .context: self = .context(at: place.lowerBound)
    case .pair: self = .pair(at: place.lowerBound)
    case .prose: self = .prose(in: place)
    case .indentation: self = .indentation(place)
    case .folds: self = .folds
    case .nestedDocuments: self = .nestedDocuments
    case .errors: self = .errors
    }
  }

  /// The same question about the text after an edit.
  package func moved(by edit: TextEdit) -> Self { Self(parts.topic, at: edit.stretch(parts.place), search: search) }
}

/// A worker's answer to a `SyntaxQuestion`. Its ranges count from the document's start.
package enum SyntaxAnswer: Equatable, Sendable {
  /// One entry for each tree that holds the byte, from the document's own tree inwards.
  case explanation([TreeExplanation])
  case enclosingNodes([Range<Int>])
  /// This and the next are nil if the language has no query for them.
  case symbols([DefinedSymbol]?)
  case textObjects([TextObject]?)
  case uses([NameUse])
  /// One entry for each tree, from the document's own inwards.
  case context([NodeContext])
  /// The opening half and the closing one, or nothing.
  case pair([Range<Int>])
  case prose([Range<Int>])
  case indentation([LinePlacement])
  case folds([FoldableNode])
  case nestedDocuments([NestedDocument])
  case errors([SyntaxError])

  /// The answer without the parts that reach past the end of the text. A corrupted worker can send such parts.
  package func confined(toLength length: Int) -> Self {
    func inside<Item: AnswerItem>(_ items: [Item]) -> [Item] { items.filter { $0.reach <= length } }
    return switch self {
    case .explanation(let items): .explanation(inside(items))
    case .enclosingNodes(let items): .enclosingNodes(inside(items))
    case .symbols(let items): .symbols(items.map(inside))
    case .textObjects(let items): .textObjects(items.map(inside))
    case .uses(let items): .uses(inside(items))
    case .context(let items): .context(inside(items))
    case .pair(let items): .pair(inside(items))
    case .prose(let items): .prose(inside(items))
    case .indentation(let items): .indentation(inside(items))
    case .folds(let items): .folds(inside(items))
    case .nestedDocuments(let items): .nestedDocuments(inside(items))
    case .errors(let items): .errors(inside(items))
    }
  }

  func write(to writer: inout WireWriter) {
    func write(_ topic: SyntaxQuestion.Topic, _ items: [some AnswerItem]) {
      writer.tag(topic)
      writer.list(items) { $1.write(to: &$0) }
    }
    func write(_ topic: SyntaxQuestion.Topic, optional items: [some AnswerItem]?) {
      writer.tag(topic)
      writer.optional(items) { $0.list($1) { $1.write(to: &$0) } }
    }
    switch self {
    case .explanation(let items): write(.explanation, items)
    case .enclosingNodes(let items): write(.enclosingNodes, items)
    case .symbols(let items): write(.symbols, optional: items)
    case .textObjects(let items): write(.textObjects, optional: items)
    case .uses(let items): write(.uses, items)
    case .context(let items): write(.context, items)
    case .pair(let items): write(.pair, items)
    case .prose(let items): write(.prose, items)
    case .indentation(let items): write(.indentation, items)
    case .folds(let items): write(.folds, items)
    case .nestedDocuments(let items): write(.nestedDocuments, items)
    case .errors(let items): write(.errors, items)
    }
  }

  init(from reader: inout WireReader) throws {
    func items<Item: AnswerItem>() throws -> [Item] { try reader.list(Item.init(from:)) }
    switch try reader.tag(SyntaxQuestion.Topic.self) {
    case .explanation: self = .explanation(try items())
    case .enclosingNodes: self = .enclosingNodes(try items())
    case .symbols: self = .symbols(try reader.optional { try $0.list(DefinedSymbol.init(from:)) })
    case .textObjects: self = .textObjects(try reader.optional { try $0.list(TextObject.init(from:)) })
    case .uses: self = .uses(try items())
    case .context: self = .context(try items())
    case .pair: self = .pair(try items())
    case .prose: self = .prose(try items())
    case .indentation: self = .indentation(try items())
    case .folds: self = .folds(try items())
    case .nestedDocuments: self = .nestedDocuments(try items())
    case .errors: self = .errors(try items())
    }
  }
}
