import Patterns
import Resources
import Syntax

/// Every bound on what limn takes on. `docs/limits.md` says what happens past each.
package struct Limits: Equatable, Sendable {
  private static let megabyte = 1 << 20

  package var messageBytes = 512 * megabyte
  package var jsonDepth = 512
  /// How much output may wait for a client that does not read. As much of its input is taken in meanwhile.
  package var backlogBytes = 32 * megabyte
  package var openDocuments = 10_000
  package var lexerBytes = 256 * megabyte
  package var syntaxBytes = 32 * megabyte
  /// The least size of a section. With 0, every text is parsed whole.
  package var sectionBytes = CutList.usualSectionBytes
  package var lineBytes = 4 * megabyte
  package var tokensPerLine = 20_000
  package var injectionDepth = 8
  package var regexSteps = SearchBudget.usualSteps
  /// How long one job of a worker may take. Each megabyte of its document adds as much again.
  package var parseMilliseconds = 5000
  package var workerMegabytes = 4096
  /// How long a request waits for the syntax layer, if the client can be told later.
  package var budgetMilliseconds = 10
  /// How long a request waits for the layers, if the client cannot be told later.
  package var patienceMilliseconds = 5000

  /// The pause in typing after which another language server is asked for tokens.
  package var pauseMilliseconds = 150
  /// How long another language server may take to answer.
  package var serverMilliseconds = 20_000

  package init() {}

  package static var all: KeyValuePairs<String, WritableKeyPath<Limits, Int>> {
    [
      "messageBytes": \.messageBytes, "jsonDepth": \.jsonDepth, "backlogBytes": \.backlogBytes,
      "openDocuments": \.openDocuments, "lexerBytes": \.lexerBytes, "syntaxBytes": \.syntaxBytes,
      "sectionBytes": \.sectionBytes, "lineBytes": \.lineBytes, "tokensPerLine": \.tokensPerLine,
      "injectionDepth": \.injectionDepth,
      "regexSteps": \.regexSteps,
      "parseMilliseconds": \.parseMilliseconds, "workerMegabytes": \.workerMegabytes,
      "budgetMilliseconds": \.budgetMilliseconds, "patienceMilliseconds": \.patienceMilliseconds,
      "pauseMilliseconds": \.pauseMilliseconds, "serverMilliseconds": \.serverMilliseconds,
    ]
  }

  /// The limits that cannot take every value. With smaller sizes, the message that raises the limit again would be
  /// refused. With greater depths, JSON's decoder or the stack would give out.
  private static let narrowRanges = [
    "messageBytes": 1024...Int(Int32.max), "backlogBytes": 1024...Int(Int32.max), "jsonDepth": 8...512,
    "injectionDepth": 0...256,
  ]

  /// Sets limits by name: all of them, or none if one is wrong.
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

  package var workerBytes: Int { workerMegabytes * Self.megabyte }

  var budget: Duration { .milliseconds(budgetMilliseconds) }

  func parseTime(forBytes bytes: Int) -> Duration { .milliseconds(parseMilliseconds * (1 + bytes / Self.megabyte)) }
}
