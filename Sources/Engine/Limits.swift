import Resources

/// Every bound on what limn takes on. `docs/limits.md` says what happens past each.
package struct Limits: Equatable, Sendable {
  package var messageBytes = 512 << 20
  package var openDocuments = 10_000
  package var lexerBytes = 256 << 20
  package var syntaxBytes = 32 << 20
  package var tokensPerLine = 20_000
  package var injectionDepth = 8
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
      "messageBytes": \.messageBytes, "openDocuments": \.openDocuments, "lexerBytes": \.lexerBytes,
      "syntaxBytes": \.syntaxBytes, "tokensPerLine": \.tokensPerLine, "injectionDepth": \.injectionDepth,
      "parseMilliseconds": \.parseMilliseconds, "workerMegabytes": \.workerMegabytes,
      "budgetMilliseconds": \.budgetMilliseconds, "patienceMilliseconds": \.patienceMilliseconds,
      "pauseMilliseconds": \.pauseMilliseconds, "serverMilliseconds": \.serverMilliseconds,
    ]
  }

  package mutating func set(_ values: [String: Int]) throws(Problem) {
    var result = self
    for (name, value) in values.sorted(by: <) {
      guard let path = Self.all.first(where: { $0.key == name })?.value else {
        throw Problem("there is no limit '\(name)'.\(suggestion(for: name, among: Self.all.map(\.key)))")
      }
      guard (0...Int(Int32.max)).contains(value) else {
        throw Problem("the limit '\(name)' must be from 0 to \(Int32.max)")
      }
      result[keyPath: path] = value
    }
    self = result
  }

  var budget: Duration { .milliseconds(budgetMilliseconds) }

  func parseTime(forBytes bytes: Int) -> Duration { .milliseconds(parseMilliseconds * (1 + (bytes >> 20))) }
}
