import Engine
import Languages
import Platform
import Resources
import Syntax
import Text
import Tokens

/// The input is a byte that chooses what the editor does meanwhile, and then frames from a worker or to one.
struct WorkerMessagesTarget: FuzzTarget {
  static let name = "worker-messages"
  static let dictionary = ["lexer", "none", "json"]

  /// Answers each job with the next message, whatever that says.
  private final class ScriptedWorker: SyntaxWorker {
    var script: ArraySlice<WorkerMessage>
    private var isBusy = false

    init(_ script: [WorkerMessage]) { self.script = script[...] }

    var watch: Watch? { nil }

    func start(_ job: SyntaxJob) { isBusy = true }

    func poll() throws(WorkerFailure) -> WorkerMessage? {
      guard isBusy else { return nil }
      guard let message = script.popFirst() else { throw .crashed("it has no more to say") }
      if case .report = message { isBusy = false }
      return message
    }
  }

  private static let questions: [SyntaxQuestion] = [.explanation(at: 2), .enclosingNodes(7..<8)]
  private let text = Rope("{\"é\": [1, \"😀\"],\r\n \"b\": null}\n")
  private let catalog: Catalog
  private let language: Language

  init(_ workspace: Workspace) throws {
    catalog = Catalog(.init(grammars: workspace.grammars))
    guard let json = catalog.language(named: "json"), catalog.grammarPath("json") != nil else {
      throw Problem("the grammar 'json' is not installed")
    }
    language = json
  }

  func seeds() -> [[UInt8]] {
    var job = SyntaxJob(document: 1)
    job.opening = .init(language: "json", withoutGrammar: ["c"], limits: .init(injectionDepth: 8, regexSteps: 10_000))
    job.replacements = [.init(range: 0..<0, bytes: text.bytes(in: text.all))]
    (job.wanted, job.questions, job.closed) = ([text.all], Self.questions, [2])
    let report = WorkerMessage.report(SyntaxService(catalog).run(job)).frame
    let streams = [job.frame, report, WorkerMessage.parsing(language: "c").frame + report + report]
    return streams.flatMap { [[0] + $0, [3] + $0] }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    guard let choice = input.first else { return false }
    var (stream, messages, hasJob) = (Array(input.dropFirst()), [WorkerMessage](), false)
    // The rest counts as a frame too, so that a mutation need not mend the length.
    while !stream.isEmpty {
      let content = stream.takeFrame() ?? Array(exchange(&stream, with: []).dropFirst(4))
      if let job = try? SyntaxJob(content: content) {
        var frame = job.frame
        try check(frame.takeFrame().map(SyntaxJob.init(content:)) == job, "a job survives the wire")
        hasJob = true
      }
      if let message = try? WorkerMessage(content: content) {
        var frame = message.frame
        try check(frame.takeFrame().map(WorkerMessage.init(content:)) == message, "a message survives the wire")
        messages.append(message)
      }
    }
    guard !messages.isEmpty else { return hasJob }
    try edit(hearing: messages, editsEveryRound: choice & 1 != 0, asks: choice & 2 != 0)

    let worker = ScriptedWorker(messages)
    let batch = BatchHighlighter(catalog: catalog) { _ in worker }
    try checkForm(of: batch.tokens(of: text, language: language, name: "a.json"), inside: text.all)
    return true
  }

  private func edit(hearing messages: [WorkerMessage], editsEveryRound: Bool, asks: Bool) throws {
    let worker = ScriptedWorker(messages)
    let highlighter = Highlighter(catalog: catalog, launch: { _ in worker }, now: { .seconds(1) })
    let document = highlighter.open(text, language: language, name: "a.json")
    var answersAreInside = true
    for round in 0..<6 {
      for question in asks ? Self.questions : [] {
        highlighter.ask(question, of: document) { answer in
          if answer?.ranges.contains(where: { $0.upperBound > document.text.count }) == true {
            answersAreInside = false
          }
        }
      }
      highlighter.startJobs()
      if editsEveryRound ? round < 3 : round == 2 {
        highlighter.replace(0..<1, with: Array("[ ".utf8), in: document)
      }
      highlighter.exchangeWithWorkers()
      while highlighter.takeBackgroundStep() != nil {}
      document.publish(document.text.all)
      try checkForm(of: document.attributedTokens(in: document.text.all).map(\.token), inside: document.text.all)
    }
    highlighter.close(document)
    try check(answersAreInside, "answers lie inside the text")
  }
}

extension SyntaxAnswer {
  fileprivate var ranges: [Range<Int>] {
    switch self {
    case .explanation(let trees): trees.map(\.range)
    case .enclosingNodes(let ranges): ranges
    case .symbols(let symbols): symbols?.map(\.range) ?? []
    case .textObjects(let objects): objects?.map(\.range) ?? []
    case .uses(let uses): uses.map(\.range)
    case .context(let contexts): contexts.map(\.range)
    case .pair(let ranges), .prose(let ranges): ranges
    case .indentation(let lines):
      lines.compactMap { if case .fromColumn(let offset, _) = $0.rule { offset..<offset } else { nil } }
    case .folds(let nodes): nodes.map(\.range)
    case .nestedDocuments(let documents): documents.flatMap(\.ranges)
    case .errors(let errors): errors.map(\.range)
    }
  }
}
