import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Languages
import Lexer
import Syntax
import Text

extension LanguageServer {
  func matchingBracket(_ message: Message) throws(ResponseError) -> JSON {
    let (open, offset) = try place(of: message)
    func json(_ pair: (open: Int, close: Int)?) -> JSON {
      pair.map {
        [
          "open": client.json(for: $0.open..<$0.open + 1, in: open.text),
          "close": client.json(for: $0.close..<$0.close + 1, in: open.text),
        ]
      } ?? .null
    }
    return [
      "at": json(open.editing.brackets.pair(at: offset)), "around": json(open.editing.brackets.pair(around: offset)),
    ]
  }

  func brackets(_ message: Message) throws(ResponseError) -> JSON {
    let open = try document(of: message)
    let range = try offsets(of: message.params(TokensParams.self).range, in: open)
    announceChanges(of: open)
    return .array(
      open.editing.brackets.withDepths(in: range).map { bracket, depth in
        ["range": client.json(for: bracket.offset..<bracket.offset + 1, in: open.text), "depth": .integer(depth)]
      })
  }

  func language(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let (open, offset) = try place(of: message)
    askLanguage(id, at: offset, in: open) { name, comments in
      let block = comments.lazy.compactMap { comment in comment.close.map { JSON.strings([comment.open, $0]) } }.first
      return [
        "language": name.map(JSON.string) ?? .null,
        "lineComment": comments.first { $0.close == nil }.map { .string($0.open) },
        "blockComment": block,
      ]
    }
  }

  /// The innermost language that files are written in: not a regex's or a doc comment's.
  func askLanguage(
    _ id: RequestID, at offset: Int, in open: OpenDocument,
    answer: @escaping (String?, [LanguageTraits.Comment]) -> JSON
  ) {
    let marked = open.editing.marks.touching(offset..<offset).compactMap(\.payload.language)
    ask(id, [.explanation(at: offset)], about: open) { [unowned self] answers in
      let trees = if case .explanation(let trees) = answers[0] { trees } else { [TreeExplanation]() }
      let names =
        [open.document.language?.name].compactMap { $0 } + trees.map(\.language) + marked
      let language = names.compactMap(highlighter.catalog.language(named:)).last {
        !$0.extensions.isEmpty || !$0.fileNames.isEmpty
      }
      return answer(language?.name, language.map(highlighter.traits)?.comments ?? [])
    }
  }

  func nestedDocuments(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    ask(id, [.nestedDocuments], about: open) { [unowned self] answers in
      let injected = if case .nestedDocuments(let documents) = answers[0] { documents } else { [NestedDocument]() }
      var groups = injected.map { (language: $0.language, ranges: $0.ranges) }
      groups += open.editing.marks.touching(open.text.all).compactMap { mark in
        mark.payload.language.map { ($0, [mark.range]) }
      }
      return .array(
        groups.map {
          [
            "language": .string($0.language),
            "ranges": .array($0.ranges.map { client.json(for: $0, in: open.text) }),
          ]
        })
    }
  }

  func selectionRanges(_ id: RequestID, _ message: Message) throws(ResponseError) {
    struct Params: Decodable {
      let positions: [Position]
    }
    let open = try document(of: message)
    var places: [Int] = []
    for position in try message.params(Params.self).positions { places.append(try offset(of: position, in: open)) }
    let version = open.version
    ask(id, places.map { .enclosingNodes($0..<$0) }, about: open) {
      [unowned self] answers throws(ResponseError) in
      guard open.version == version else { throw ResponseError(.contentModified, "\(open.uri) has changed since") }
      return .array(
        zip(places, answers).map { place, answer in
          let offset = min(place, open.text.count)
          let lexical = open.document.lexicalSelections(at: offset)
          let candidates =
            if case .enclosingNodes(let nodes) = answer { nodes + [lexical[0], open.text.all] } else { lexical }
          var chain: [Range<Int>] = []
          for range in candidates.sorted(by: { $0.count < $1.count })
          where range.encloses(chain.last ?? offset..<offset) && range != chain.last && chain.count < 128 {
            chain.append(range)
          }
          return chain.reversed().reduce(nil) { parent, range -> JSON? in
            ["range": positions(range, in: open), "parent": parent]
          } ?? .null
        })
    }
  }

  func foldingRanges(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let open = try document(of: message)
    load(open, through: nil)
    ask(id, [.folds], about: open) { answers in
      let nodes = if case .folds(let nodes) = answers[0] { nodes } else { [FoldableNode]() }
      let text = open.text
      var (folds, starts, ends): ([(lines: ClosedRange<Int>, isComment: Bool)], Set<Int>, [Int: Int]) = ([], [], [:])
      for fact in nodes {
        let (first, last) = (text.line(at: fact.range.lowerBound), text.line(at: max(0, fact.range.upperBound - 1)))
        // The outermost node of a line folds. A body that only repeats its header's fold from the next line does not.
        guard first < last, !(ends[last] == first - 1 && fact.type == "block"), starts.insert(first).inserted else {
          continue
        }
        ends[last] = first
        folds.append((first...last, fact.type.hasSuffix("comment")))
      }
      if answers[0] == nil { folds = open.document.indentedBlocks.map { ($0, false) } }
      return .array(
        folds.sorted { $0.lines.lowerBound < $1.lines.lowerBound }.map {
          [
            "startLine": .integer($0.lines.lowerBound), "endLine": .integer($0.lines.upperBound),
            "kind": $0.isComment ? "comment" : nil,
          ]
        })
    }
  }

  func documentHighlights(_ id: RequestID, _ message: Message) throws(ResponseError) {
    let (open, offset) = try place(of: message)
    let isOnWord = TextUnits(open.document).enclosingRange(at: offset, .word, .forward) != nil
    if !isOnWord, let pair = open.editing.brackets.pair(at: offset) {
      return reply(id, .array([pair.open, pair.close].map { ["range": positions($0..<$0 + 1, in: open), "kind": 1] }))
    }
    ask(id, [.uses(at: offset)], about: open) { [unowned self] answers in
      guard case .uses(let uses) = answers[0] else { return [] }
      return .array(uses.map { ["range": positions($0.range, in: open), "kind": $0.isDefinition ? 3 : 2] })
    }
  }

  /// Replies when the tree has answered every question. An answer is nil if there is no tree.
  private func ask(
    _ id: RequestID, _ questions: [SyntaxQuestion], about open: OpenDocument,
    answer: @escaping ([SyntaxAnswer?]) throws(ResponseError) -> JSON
  ) {
    let finish = postpone(id, about: open)
    guard !questions.isEmpty else { return finish { () throws(ResponseError) in try answer([]) } }
    var answers: [SyntaxAnswer?] = []
    for question in questions {
      highlighter.ask(question, of: open.document) { facts in
        answers.append(facts)
        if answers.count == questions.count { finish { () throws(ResponseError) in try answer(answers) } }
      }
    }
  }
}
