import Patterns
import Resources
import Syntax

/// Every bound on what limn takes on. `docs/limits.md` says what happens past each.
package struct Limits: Equatable, Sendable {
  package var messageBytes = 512 << 20
  package var jsonDepth = 512
  /// What waits for a client that does not read, and as much again of what it sends meanwhile.
  package var backlogBytes = 32 << 20
  package var openDocuments = 10_000
  package var lexerBytes = 256 << 20
  package var syntaxBytes = 32 << 20
  package var lineBytes = 4 << 20
  package var tokensPerLine = 20_000
  package var injectionDepth = 8
  package var regexSteps = SearchBudget.usualSteps
  /// For one job of a worker, and again for each megabyte of its document.
  package var parseMilliseconds = 5000
  package var workerMegabytes = 4096
  /// How long a request waits for the syntax layer, if the client can be told later.
  package var budgetMilliseconds = 10
  /// How long it waits if the client cannot.
  package var patienceMilliseconds = 5000

  /// The pause in typing after which another language server is asked for tokens, and how long it may take to answer.
  package var pauseMilliseconds = 150
  package var serverMilliseconds = 20_000

  package init() {}

  package static var all: KeyValuePairs<String, WritableKeyPath<Limits, Int>> {
    [
      "messageBytes": \.messageBytes, "jsonDepth": \.jsonDepth, "backlogBytes": \.backlogBytes,
      "openDocuments": \.openDocuments, "lexerBytes": \.lexerBytes, "syntaxBytes": \.syntaxBytes,
      "lineBytes": \.lineBytes, "tokensPerLine": \.tokensPerLine, "injectionDepth": \.injectionDepth,
      "regexSteps": \.regexSteps,
      "parseMilliseconds": \.parseMilliseconds, "workerMegabytes": \.workerMegabytes,
      "budgetMilliseconds": \.budgetMilliseconds, "patienceMilliseconds": \.patienceMilliseconds,
      "pauseMilliseconds": \.pauseMilliseconds, "serverMilliseconds": \.serverMilliseconds,
    ]
  }

  /// Below these, the message that raises a limit again would be refused. Above, JSON's decoder and the stack end.
  private static let narrowRanges = [
    "messageBytes": 1024...Int(Int32.max), "backlogBytes": 1024...Int(Int32.max), "jsonDepth": 8...512,
    "injectionDepth": 0...256,
  ]

  package mutating func set(_ values: [String: Int]) throws(Problem) {
    var result = self
    for (name, value) in values.sorted(by: <) {
      guard let path = Self.all.first(where: { $0.key == name })?.value else {
        throw Problem("there is no limit '\(name)'.\(suggestion(for: name, among: Self.all.map(\.key)))")
      }
      let allowed = Self.narrowRanges[name] ?? 0...Int(Int32.max)
      guard allowed.contains(value) else {
        throw Problem("the limit '\(name)' must be from \(allowed.lowerBound) to \(allowed.upperBound)")
      }
      result[keyPath: path] = value
    }
    self = result
  }

  var forSyntax: SyntaxJob.Limits { .init(injectionDepth: injectionDepth, regexSteps: regexSteps) }

  var budget: Duration { .milliseconds(budgetMilliseconds) }

  func parseTime(forBytes bytes: Int) -> Duration { .milliseconds(parseMilliseconds * (1 + (bytes >> 20))) }
}
