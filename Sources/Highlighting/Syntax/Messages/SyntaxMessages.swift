import Tokens

/// One piece of work on one document. A worker has one job at a time, and ends each with a report.
package struct SyntaxJob: Equatable, Sendable {
  package struct Limits: Equatable, Sendable {
    package var injectionDepth: Int
    package var regexSteps: Int

    package init(injectionDepth: Int, regexSteps: Int) {
      self.injectionDepth = injectionDepth
      self.regexSteps = regexSteps
    }
  }

  package struct Opening: Equatable, Sendable {
    package var language: String
    /// Injected languages whose grammar has failed on this document.
    package var withoutGrammar: [String]
    package var limits: Limits
    /// Whether untouched lines keep their last good colours while edits have the text broken.
    package var isSteady: Bool
    package var parsing = Parsing.whole

    package init(language: String, withoutGrammar: [String] = [], limits: Limits, isSteady: Bool = false) {
      self.isSteady = isSteady
      self.language = language
      self.withoutGrammar = withoutGrammar
      self.limits = limits
    }
  }

  package struct Replacement: Equatable, Sendable {
    package var range: Range<Int>
    package var bytes: [UInt8]

    package init(range: Range<Int>, bytes: [UInt8]) {
      self.range = range
      self.bytes = bytes
    }
  }

  package var document: Int
  /// An opening starts the document afresh, with no text.
  package var opening: Opening?
  /// The edits since the last job, which are applied one after another.
  package var replacements: [Replacement] = []
  /// The text to paint first. If any of it is dirty, the job paints little else.
  package var wanted: [Range<Int>] = []
  /// About how many other bytes to paint.
  package var budget = 0
  package var questions: [SyntaxQuestion] = []
  /// Whether each painting is sent as soon as it is made, and not in the report.
  package var streams = false
  /// The documents that the worker should forget.
  package var closed: [Int] = []

  package init(document: Int) { self.document = document }
}

/// Counts of a worker's work, by which tests see that it stays in proportion to an edit.
package struct SyntaxWork: Equatable, Sendable {
  package var parses = 0
  package var treeEdits = 0
  package var nodesVisited = 0
  package var nodesCompared = 0
  package var bytesPainted = 0

  package init() {}

  package static func += (total: inout Self, more: Self) {
    total.parses += more.parses
    total.treeEdits += more.treeEdits
    total.nodesVisited += more.nodesVisited
    total.nodesCompared += more.nodesCompared
    total.bytesPainted += more.bytesPainted
  }
}

/// The result of a `SyntaxJob`.
package struct SyntaxReport: Equatable, Sendable {
  package struct Painting: Equatable, Sendable {
    package var range: Range<Int>
    package var tokens: [Token]
  }

  /// Whether the document has a tree. It has none if the language's grammar or queries cannot be used.
  package var hasTree = true
  /// A later painting may cover an earlier one.
  package var paintings: [Painting] = []
  /// What is still to be painted.
  package var dirty: [Range<Int>] = []
  /// Whether edits have the text broken, so that untouched lines are not painted and keep the tokens that they have.
  package var isHolding = false
  package var answers: [SyntaxAnswer] = []
  package var notices: [String] = []
  package var work = SyntaxWork()
}

/// What a worker sends to the front process. A job's last message is its report.
package enum WorkerMessage: Equatable, Sendable {
  /// The grammar of this injected language runs next.
  case parsing(language: String)
  /// The lexer will show somewhere in a job that streams. Its tokens can be made while the worker paints.
  case needsLexer
  case painted(SyntaxReport.Painting)
  case report(SyntaxReport)
}
