import Syntax
import TestSupport
import Testing
import Text

@Suite struct WireTests {
  /// A question, and an answer to it that has each form of entry. The last entry alone ends at offset 300.
  private static func example(of topic: SyntaxQuestion.Topic) -> (question: SyntaxQuestion, answer: SyntaxAnswer) {
    switch topic {
    case .explanation:
      // A pattern's origin may be any text, even one that reads like another source.
      let sources: [TreeExplanation.Source] = [.nothing, .locals, .pattern("locals"), .pattern("")]
      let inner = TreeExplanation(range: 7..<300, language: "c", source: .pattern("é.scm:3"), nodes: ["a", "\"(\""])
      let outer = sources.map { TreeExplanation(range: 1..<9, language: "markdown", source: $0, nodes: []) }
      return (.explanation(at: 200), .explanation(outer + [inner]))
    case .enclosingNodes: return (.enclosingNodes(200..<203), .enclosingNodes([4..<4, 0..<300]))
    case .symbols:
      let symbols = [
        DefinedSymbol(range: 0..<9, name: 2..<3, kind: .enumMember),
        DefinedSymbol(range: 9..<300, name: 9..<10, kind: .key),
      ]
      return (.symbols(200..<203), .symbols(symbols))
    case .textObjects:
      let objects = [TextObject(range: 0..<9, name: "class.inside"), TextObject(range: 9..<300, name: "é.around")]
      let search = TextObjectSearch(name: "class.inside", isForward: true)
      return (.textObjects(200..<200, search: search), .textObjects(objects))
    case .uses:
      let uses = [NameUse(range: 1..<2, isDefinition: true), NameUse(range: 299..<300, isDefinition: false)]
      return (.uses(at: 200), .uses(uses))
    case .context:
      return (
        .context(at: 200), .context([0..<9, 5..<300].map { NodeContext(language: "c", nodeType: "é", range: $0) })
      )
    case .pair: return (.pair(at: 200), .pair([1..<2, 299..<300]))
    case .prose: return (.prose(in: 200..<203), .prose([1..<2, 299..<300]))
    case .indentation:
      let rules: [LinePlacement.Rule] = [
        .keep, .tab, .fromMargin(levels: 2), .fromLine(3, levels: -1), .loose(followsOpening: true, closes: false),
        .fromColumn(of: 9, levels: 0), .fromColumn(of: 300, levels: 1),
      ]
      return (.indentation(200..<203), .indentation(rules.enumerated().map { LinePlacement(line: $0, rule: $1) }))
    case .folds:
      return (.folds, .folds([FoldableNode(range: 0..<9, type: "block"), FoldableNode(range: 9..<300, type: "list")]))
    case .nestedDocuments:
      let documents = [
        NestedDocument(language: "?", ranges: [1..<2], isKnown: false),
        NestedDocument(language: "css", ranges: [3..<5, 8..<300]),
      ]
      return (.nestedDocuments, .nestedDocuments(documents))
    case .errors:
      return (.errors, .errors([SyntaxError(range: 5..<5, missing: ")"), SyntaxError(range: 6..<300, missing: nil)]))
    }
  }

  private func content(of frame: [UInt8]) throws -> [UInt8] {
    var stream = frame
    let content = stream.takeFrame()
    #expect(stream.isEmpty)
    return try #require(content)
  }

  private func jsonJob() -> SyntaxJob {
    var job = SyntaxJob(document: 1)
    job.opening = .init(language: "json", withoutGrammar: ["c"], limits: .init(injectionDepth: 1, regexSteps: 100_000))
    job.replacements = [.init(range: 0..<0, bytes: Array(#"{"a": [1, true]}"#.utf8))]
    job.budget = 100
    return job
  }

  /// Expects that a message survives the wire, and that no part of it passes for a message.
  private func expectRoundTrip(_ message: WorkerMessage) throws {
    let content = try content(of: message.frame)
    #expect(try WorkerMessage(content: content) == message)
    for length in content.indices {
      #expect(throws: GarbledMessage.self) { try WorkerMessage(content: Array(content[..<length])) }
    }
  }

  @Test(arguments: SyntaxQuestion.Topic.allCases) func questionSurvivesTheWire(topic: SyntaxQuestion.Topic) throws {
    var job = jsonJob()
    job.questions = [Self.example(of: topic).question]
    job.wanted = [2..<5]
    job.closed = [7]
    job.streams = true
    #expect(job.questions[0].parts.topic == topic)
    #expect(try SyntaxJob(content: content(of: job.frame)) == job)
  }

  @Test(arguments: SyntaxQuestion.Topic.allCases) func answerSurvivesTheWire(topic: SyntaxQuestion.Topic) throws {
    var report = SyntaxService(Project.catalog).run(jsonJob())
    report.answers = [Self.example(of: topic).answer]
    try expectRoundTrip(.report(report))
  }

  @Test(arguments: SyntaxQuestion.Topic.allCases) func answerIsConfinedToTheText(topic: SyntaxQuestion.Topic) {
    let answer = Self.example(of: topic).answer
    #expect(answer.confined(toLength: 300) == answer)
    #expect(answer.confined(toLength: 299) != answer)
    #expect(answer.confined(toLength: 299) != answer.confined(toLength: 0))
  }

  @Test func questionMovesWithAnEdit() {
    let edit = TextEdit(old: 0..<1, newLength: 4)
    let questions: [SyntaxQuestion] = [.explanation(at: 5), .enclosingNodes(5..<7), .uses(at: 5), .folds]
    #expect(
      questions.map { $0.moved(by: edit) } == [.explanation(at: 8), .enclosingNodes(8..<10), .uses(at: 8), .folds])
  }

  @Test func eachMessageSurvivesTheWireAndGarbledOnesAreRejected() throws {
    let service = SyntaxService(Project.catalog)
    let report = service.run(jsonJob())
    let withoutTree = service.run(SyntaxJob(document: 2))
    #expect(report.hasTree && !withoutTree.hasTree)
    let painting = try #require(report.paintings.first)
    let messages: [WorkerMessage] = [
      .parsing(language: "c"), .needsLexer, .painted(painting), .report(report), .report(withoutTree),
    ]
    for message in messages { try expectRoundTrip(message) }

    let withUnknownTag = try [99] + content(of: WorkerMessage.report(report).frame).dropFirst()
    #expect(throws: GarbledMessage.self) { try WorkerMessage(content: withUnknownTag) }
  }
}
