// The Batch module does the work of `limn highlight`, once its arguments are read.
//
// `Input` finds and reads the files, leaving out what `IgnoreRules` names. `BatchRun` colours them on several threads,
// each with a `BatchHighlighter` and its `SemanticSources`, and writes the results in order. A single file goes to
// `SingleRun` instead, which reads only what is needed and has a `PieceRun` colour that on several threads. `StreamRun`
// colours standard input as it arrives, and `TextRun` the texts of `limn/render`. All take their choices from a
// `BatchSetup`.

import Engine
import Languages
import Platform
import Rendering
import Resources
import Text
import Tokens

/// Colours a list of inputs, and writes each to standard output or to its own file.
package struct BatchRun: Sendable {
  /// What came of one input.
  private struct Outcome: Sendable {
    /// The bytes for standard output.
    let output: Result<[UInt8], any Error>
    let notices: [String]
  }

  private let setup: BatchSetup
  private let inputs: [Input]
  /// The format of standard output, or nil if each input has its own file.
  private let sharedFormat: (any Format)?
  private let hasTitles: Bool
  private let usesScopes: Bool

  package init(_ inputs: [Input], setup: BatchSetup, sharedFormat: (any Format)?, hasTitles: Bool) {
    self.inputs = inputs
    self.setup = setup
    self.sharedFormat = sharedFormat
    self.hasTitles = hasTitles
    usesScopes = (sharedFormat ?? setup.makeFormat("")).usesScopes
  }

  /// Returns whether every input was written. `complain` gets each failure, and each notice once.
  package func run(threads: Int, to output: Descriptor, complain: (String) -> Void) throws -> Bool {
    if let sharedFormat { try output.write(all: sharedFormat.header) }
    let succeeded =
      if let sharedFormat, let input = inputs.first, inputs.count == 1, !hasTitles, !input.wasFound,
        setup.servers.isEmpty
      {
        try runSingle(input, format: sharedFormat, threads: threads, to: output, complain: complain)
      } else {
        try runEach(threads: min(threads, inputs.count), to: output, complain: complain)
      }
    if let sharedFormat { try output.write(all: sharedFormat.footer) }
    return succeeded
  }

  private func runSingle(
    _ input: Input, format: any Format, threads: Int, to output: Descriptor,
    complain: (String) -> Void
  ) throws -> Bool {
    var noticesGiven: Set<String> = []
    do {
      try SingleRun(input, setup: setup, format: format).run(threads: threads) {
        try output.write(all: $0)
      } notify: { notices in
        notices.filter { noticesGiven.insert($0).inserted }.forEach(complain)
      }
      return true
    } catch let problem as Problem {
      complain(problem.description)
      return false
    }
  }

  /// Gives each input to one thread.
  private func runEach(threads: Int, to output: Descriptor, complain: (String) -> Void) throws
    -> Bool
  {
    var progress = Progress(total: inputs.count, writesToStandardOutput: sharedFormat != nil)
    defer { progress.clear() }
    var allSucceeded = true
    var noticesGiven: Set<String> = []
    // The first worker is forked now, so that it gets ready while the first text is read.
    let forked = Monitor(setup.forkWorker())
    try processInOrder(inputs.makeIterator(), threads: threads) {
      makeRenderer(worker: forked.update { $0.take() })
    } deliver: { outcome in
      var messages = outcome.notices.filter { noticesGiven.insert($0).inserted }
      switch outcome.output {
      case .success(let bytes): try output.write(all: bytes)
      case .failure(let error):
        allSucceeded = false
        messages.append("\(error)")
      }
      if !messages.isEmpty { progress.clear() }
      messages.forEach(complain)
      progress.advance()
    }
    return allSucceeded
  }

  /// Makes the function with which one thread handles its inputs.
  private func makeRenderer(worker: WorkerProcess?) -> (Input, Int) -> Outcome {
    let highlighter = setup.makeHighlighter(worker: worker)
    let servers = SemanticSources(setup.servers, limits: setup.limits)
    if setup.showsTokens { highlighter.warmUp() }
    return { input, index in
      var notices: [String] = []
      let output = Result {
        guard let excerpt = try input.read(with: setup.transcoder) else { return [UInt8]() }
        notices = excerpt.notices
        let listing = listing(
          of: excerpt.bytes, path: input.path, isLast: index == inputs.count - 1, highlighter, servers)
        if let target = input.outputPath { try write(listing, of: input, to: target) }
        return sharedFormat?.render(listing, layout: setup.layout, title: hasTitles, index: index) ?? []
      }
      return Outcome(output: output, notices: notices + highlighter.takeNotices() + servers.takeNotices())
    }
  }

  private func listing(
    of bytes: [UInt8], path: String, isLast: Bool, _ highlighter: BatchHighlighter, _ servers: SemanticSources
  ) -> Listing {
    func refine(_ tokens: [Token], of text: Rope, in language: Language) -> [Token] {
      if isLast { highlighter.dismissWorker() }
      let semantic = servers.tokens(of: text, path: path, language: language.name)
      return semantic.blended(over: tokens, .refiningNames)
    }
    return setup.listing(of: bytes, path: path, usesScopes: usesScopes, highlighter, refine: refine)
  }

  private func write(_ listing: Listing, of input: Input, to target: String) throws(Problem) {
    let format = setup.makeFormat(listing.path)
    let body = format.render(listing, layout: setup.layout, title: false, index: 0)
    do { try Files.write(format.header + body + format.footer, to: target) } catch {
      throw Problem("cannot write \(target): \(error)", in: input.path)
    }
  }
}
