// The syntax layer, which is the inside of a worker. It knows no clock, version or client.
//
// `SyntaxService` takes a `SyntaxJob` and gives a `SyntaxReport`. It keeps a `SyntaxDocument` for each open text.
// `runSyntaxWorker` connects it to a socket. Each folder uses only those above it:
//
// - QuerySource reads query files into `QueryPattern`s.
// - Matching compiles patterns into a `Query`, whose `Walk` hands captures to a `MatchConsumer`. It does not know what
//   a capture means.
// - Meaning gives captures their roles. `ColourQuery` is the query for highlights, injections and locals, and
//   `FindingsRecorder` is its consumer. A `Canvas` decides between highlights that overlap.
// - Messages has what the front process and a worker say to each other, and the bytes of that.
// - Trees has `LanguageTree`, which follows the edits, with its caches. `DirtyRangeFinder` says what to paint again,
//   `Painter` paints it, and `Answerer` answers questions. A `Pass` keeps the account of one job.
// - Structure has the services that read a `StructureQuery`, such as the outline. Each works on a `PlacedTree`.
// - Sections cuts a large text into pieces that parse alone. A `SectionRow` has their trees, and a `DocumentAnswerer`
//   puts each question to the parts that it concerns.
// - Errors is about broken text, and works with Trees. In `ErrorZones` the lexer overrules the tree, and `SteadyColours`
//   says which text keeps its last good colours.

import Languages
import Text
import Tokens
import TreeSitter

/// Runs jobs on a worker's documents. It knows no thread or pipe.
package final class SyntaxService {
  private let library: LanguageLibrary
  private let comparer: TreeComparer
  private var documents: [Int: SyntaxDocument] = [:]
  /// The trees that the last job replaced.
  private var discarded: [Tree] = []

  /// The options give tests a second opinion. With `allNative`, tree-sitter matches every pattern. With
  /// `comparesEveryNode`, trees are compared as on a runtime whose shared subtrees cannot be recognised.
  package init(_ catalog: Catalog, allNative: Bool = false, comparesEveryNode: Bool = false) {
    library = LanguageLibrary(catalog, allNative: allNative)
    comparer = TreeComparer(comparesEveryNode: comparesEveryNode)
  }

  /// `tell` gets the messages that come before the report.
  package func run(_ job: SyntaxJob, tell: @escaping (WorkerMessage) -> Void = { _ in }) -> SyntaxReport {
    tidy()
    for document in job.closed { documents[document] = nil }
    var job = job
    if let opening = job.opening {
      var text = Rope()
      for replacement in job.replacements {
        text.replace(replacement.range.clamped(to: text.all), with: replacement.bytes)
      }
      job.replacements = []
      documents[job.document] = open(text, opening)
    }
    var report = SyntaxReport(hasTree: false)
    if let document = documents[job.document] {
      let result = document.run(job, tell: tell)
      report = result.report
      discarded = result.discarded
    }
    report.notices += library.takeNotices()
    return report
  }

  /// Frees what the last job replaced, which need not hold up its report.
  package func tidy() { discarded = [] }

  /// A document's tokens painted anew from its present trees, which is what all its paintings must add up to.
  package func repainted(_ document: Int) -> (tokens: [Token], sections: [Section], hasError: Bool)? {
    documents[document]?.repaint()
  }

  /// Returns nil if the language's grammar or queries cannot be used.
  private func open(_ text: Rope, _ opening: SyntaxJob.Opening) -> SyntaxDocument? {
    guard let language = library.language(named: opening.language), language.syntax != nil else { return nil }
    library.limitRegexSteps(to: opening.limits.regexSteps)
    let environment = TreeEnvironment(
      library: library, comparer: comparer, injectionDepthLimit: opening.limits.injectionDepth,
      withoutGrammar: Set(opening.withoutGrammar))
    return SyntaxDocument(text, language: language, opening: opening, in: environment)
  }
}
