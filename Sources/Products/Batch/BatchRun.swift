// The Batch module does the work of `limn highlight`, once its arguments are read.
//
// `Input` finds and reads the files, leaving out what `IgnoreRules` names. `BatchRun` colours them on several threads,
// each with a `BatchHighlighter` and its `SemanticSources`, and writes the results in order. `StreamRun` colours
// standard input as it arrives, and `TextRun` the texts of `limn/render`. All take their choices from a `BatchSetup`.

import Engine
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
  package func run(threads: Int, complain: (String) -> Void) throws -> Bool {
    var progress = Progress(total: inputs.count, writesToStandardOutput: sharedFormat != nil)
    defer { progress.clear() }
    var allSucceeded = true
    var noticesGiven: Set<String> = []
    if let sharedFormat { try Descriptor.standardOutput.write(all: sharedFormat.header) }
    // The first worker is forked, which is safe only before the threads start. The first thread takes it.
    let needsWorker = setup.showsTokens && !setup.lexerOnly
    let forked = Monitor(needsWorker ? WorkerProcess(copying: setup.catalog, limits: setup.limits) : nil)
    try processInOrder(inputs, threads: threads) {
      makeRenderer(worker: forked.update { $0.take() })
    } deliver: { outcome in
      var messages = outcome.notices.filter { noticesGiven.insert($0).inserted }
      switch outcome.output {
      case .success(let bytes): try Descriptor.standardOutput.write(all: bytes)
      case .failure(let error):
        allSucceeded = false
        messages.append("\(error)")
      }
      if !messages.isEmpty { progress.clear() }
      messages.forEach(complain)
      progress.advance()
    }
    if let sharedFormat { try Descriptor.standardOutput.write(all: sharedFormat.footer) }
    return allSucceeded
  }

  /// Makes the function with which one thread handles its inputs.
  private func makeRenderer(worker: WorkerProcess?) -> (Input, Int) -> Outcome {
    let launch = setup.lexerOnly ? nil : WorkerProcess.launcher(sources: setup.catalog.sources)
    let highlighter = BatchHighlighter(catalog: setup.catalog, limits: setup.limits, launch: launch, worker: worker)
    let servers = SemanticSources(setup.servers, limits: setup.limits)
    if setup.showsTokens { highlighter.warmUp() }
    return { input, index in
      let output = Result {
        guard let listing = try listing(of: input, isLast: index == inputs.count - 1, highlighter, servers) else {
          return [UInt8]()
        }
        if let target = input.outputPath { try write(listing, of: input, to: target) }
        return sharedFormat?.render(listing, layout: setup.layout, title: hasTitles, index: index) ?? []
      }
      return Outcome(output: output, notices: highlighter.takeNotices() + servers.takeNotices())
    }
  }

  /// Reads and colours an input. The result is nil for a binary file in a folder.
  private func listing(
    of input: Input, isLast: Bool, _ highlighter: BatchHighlighter, _ servers: SemanticSources
  ) throws -> Listing? {
    guard let bytes = try input.read(with: setup.transcoder) else { return nil }
    return setup.listing(of: bytes, path: input.path, usesScopes: usesScopes, highlighter) { tokens, text, language in
      if isLast { highlighter.dismissWorker() }
      let semantic = servers.tokens(of: text, path: input.path, language: language.name)
      return semantic.blended(over: tokens, .refiningNames)
    }
  }

  private func write(_ listing: Listing, of input: Input, to target: String) throws(Problem) {
    let format = setup.makeFormat(listing.path)
    let body = format.render(listing, layout: setup.layout, title: false, index: 0)
    do { try Files.write(format.header + body + format.footer, to: target) } catch {
      throw Problem("cannot write \(target): \(error)", in: input.path)
    }
  }
}
