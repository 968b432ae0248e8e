import Syntax
import Testing
import Text
import Tokens

/// A worker's view of one document, with its paintings added up as the front process would.
package struct Mirror {
  /// The number by which the service knows the document.
  package static let document = 1

  package let service: SyntaxService
  package private(set) var text = Rope()
  package private(set) var notices: [String] = []
  /// The work that the last edits took, over all their jobs.
  package private(set) var lastWork = SyntaxWork()
  private var store = TokenStore(length: 0)
  private var opening: SyntaxJob.Opening?

  package init(
    _ text: String, _ language: String, service: SyntaxService = SyntaxService(Project.catalog),
    parsing: Parsing = .whole
  ) {
    self.service = service
    opening = .init(language: language, limits: .init(injectionDepth: 8, regexSteps: 1_000_000))
    opening?.parsing = parsing
    apply([(0..<0, Array(text.utf8))])
  }

  package var tokens: [Token] { store.tokens(in: text.all) }

  /// Applies edits, and runs jobs until nothing is dirty. A small `budget` has the text painted in many pieces.
  package mutating func apply(_ edits: [(range: Range<Int>, bytes: [UInt8])], budget: Int = 1 << 20) {
    var job = SyntaxJob(document: Self.document)
    job.opening = opening
    job.budget = budget
    opening = nil
    lastWork = SyntaxWork()
    for (range, bytes) in edits {
      job.replacements.append(.init(range: range, bytes: bytes))
      text.replace(range, with: bytes)
      store.apply(TextEdit(old: range, newLength: bytes.count), filling: .unknown)
    }
    while true {
      let report = service.run(job)
      for painting in report.paintings { store.paint(painting.range, with: painting.tokens) }
      notices += report.notices
      lastWork += report.work
      if report.dirty.isEmpty { return }
      job.opening = nil
      job.replacements = []
    }
  }

  package func answer(_ question: SyntaxQuestion) -> SyntaxAnswer? {
    var job = SyntaxJob(document: Self.document)
    job.questions = [question]
    return service.run(job).answers.first
  }

  package mutating func replace(_ old: String, _ occurrence: Int = 0, with new: String) throws {
    apply([(try text.range(of: old, occurrence), Array(new.utf8))])
  }

  /// The name of the token that holds an occurrence of `part`, or "none".
  package func name(of part: String, _ occurrence: Int = 0) throws -> String {
    let range = try text.range(of: part, occurrence)
    return tokens.first { $0.range.encloses(range) }?.kind.name ?? "none"
  }
}
