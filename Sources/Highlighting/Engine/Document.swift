import Languages
import Lexer
import Platform
import Syntax
import Text
import Tokens

/// A text with its layers, and the colours that clients are shown.
///
/// A layer's change does not show at once: it makes a range unpublished. Publishing overlays the layers there and
/// compares with what was shown. So a change that a better layer is about to undo never reaches a client.
package final class Document {
  /// Counts of the front's work, by which tests see that it stays in proportion to an edit.
  package struct Work: Equatable {
    package var bytesLexed = 0
    package var bytesPublished = 0
    package var syntax = SyntaxWork()
  }

  /// After an edit, about a screen below it is shown without waiting for a late parse.
  private static let screenBytes = 2048

  let number: Int
  /// For notices.
  package let name: String
  package let language: Language?
  package private(set) var text: Rope
  /// What the client shows.
  package internal(set) var viewport = RangeSet<Int>()

  /// More text is still to come, so it is not parsed yet.
  package internal(set) var isLoading = false

  var lexer: IncrementalLexer?
  var syntax: SyntaxLayer?
  /// From the lowest.
  var supplied: [SuppliedLayer] = []
  var processors: Processors?
  var setback: Setback?
  weak var lane: Lane?
  let now: () -> Instant
  var lexingTime = Duration.zero
  /// Ranges that requests are waiting for.
  var wanted = RangeSet<Int>()
  var shown: TokenStore
  var unpublished: RangeSet<Int>
  /// What must be published before an answer about the whole text: new text, and the screen after it.
  var urgent: RangeSet<Int>
  var changes = RangeSet<Int>()
  var bytesPublished = 0

  init(number: Int, name: String, language: Language?, text: Rope, now: @escaping () -> Instant) {
    (self.number, self.name, self.language, self.text, self.now) = (number, name, language, text, now)
    (shown, unpublished, urgent) = (TokenStore(length: text.count), RangeSet(text.all), RangeSet(text.all))
  }

  /// Every layer is current for the whole text or has given up, and all is published.
  package var isSettled: Bool { lexer?.frontier == nil && syntax?.hasWork != true && unpublished.isEmpty }

  /// Whether an edit or a request is waiting for the worker.
  var isAwaited: Bool { syntax?.isBehind == true || syntax?.questions.isEmpty == false || !wanted.isEmpty }

  /// Whether the syntax layer has no more to say about a range.
  package func isSyntaxCurrent(in range: Range<Int>) -> Bool {
    syntax.map { !$0.isBehind && $0.stale.isDisjoint(RangeSet(range)) } ?? true
  }

  /// Whether what is published for a range will stay until the next edit.
  package func isFinal(in range: Range<Int>) -> Bool {
    isSyntaxCurrent(in: range) && lexer?.frontier ?? .max >= range.upperBound && unpublished.isDisjoint(RangeSet(range))
  }

  /// The layers that are colouring the text, from the lowest.
  package var layers: [LayerID] {
    (lexer == nil ? [] : [.lexer]) + (syntax == nil ? [] : [.syntax]) + supplied.map(\.name)
  }

  package var id: DocumentID { DocumentID(number: number) }
  package internal(set) var traits = LanguageTraits()

  package var work: Work {
    Work(bytesLexed: lexer?.bytesLexed ?? 0, bytesPublished: bytesPublished, syntax: syntax?.work ?? SyntaxWork())
  }

  /// The published tokens.
  package func tokens(in range: Range<Int>) -> [Token] {
    shown.tokens(in: range).overlaid(on: [])
  }

  /// The published tokens that overlap a range, whole, each with the layer that it comes from.
  package func attributedTokens(in range: Range<Int>) -> [(token: Token, layer: LayerID)] {
    var (around, tokens): (Range<Int>, [Token]) = (range, [])
    repeat {
      around = around.widened(by: max(64, around.count)).clamped(to: text.all)
      tokens = self.tokens(in: around).filter { $0.range.overlaps(range) }
    } while (around.lowerBound > 0 && tokens.first?.range.lowerBound == around.lowerBound)
      || (around.upperBound < text.count && tokens.last?.range.upperBound == around.upperBound)
    let layers =
      [(LayerID.syntax, syntax?.tokens(in: around) ?? [])] + supplied.map { ($0.name, $0.store.tokens(in: around)) }
    return tokens.map { token in
      let start = token.range.lowerBound
      // A refined name can be neither layer's own, as a macro that is called is.
      let source =
        layers.last {
          $0.1.kind(at: start) == token.kind && ($0.0 != .semantic || token.kind.isName || language == nil)
        }
        ?? layers.dropFirst().last {
          $0.1.kind(at: start).isName && token.kind.isName && layers[0].1.kind(at: start) != .unknown
        }
      let isLexed = lexer?.store.tokens(in: token.range.prefix(1)).first?.kind == token.kind
      return (token, source?.0 ?? (isLexed || processors == nil ? .lexer : .processors))
    }
  }

  /// The bytes whose published colour has changed since the last call. New text always counts.
  package func takeChanges() -> RangeSet<Int> {
    defer { changes = RangeSet() }
    return changes
  }

  func replace(_ range: Range<Int>, with bytes: [UInt8]) {
    let edit = TextEdit(old: range, newLength: bytes.count)
    text.replace(range, with: bytes)
    lexer?.apply(edit, in: text)
    syntax?.apply(edit, in: text, now: now())
    for index in supplied.indices { supplied[index].apply(edit) }
    setback?.textHasChanged = true
    shown.apply(edit, filling: .unknown)
    viewport.apply(edit)
    wanted.apply(edit)
    changes.apply(edit)
    unpublished.apply(edit)
    urgent.apply(edit)
    // Widened, so that the processors see the line of a deletion too.
    markUnpublished(RangeSet(edit.new.widened(by: processors == nil ? 0 : 1).clamped(to: text.all)))
    let screen = (edit.new.lowerBound - 256)..<(edit.new.upperBound + Self.screenBytes)
    urgent = urgent.union(RangeSet(screen.clamped(to: text.all))).coarsened(to: 64)
  }

  func markUnpublished(_ ranges: RangeSet<Int>) {
    unpublished = unpublished.union(ranges).coarsened(to: 256)
  }
}

/// A grammar has failed on a document. It is tried again when the text has changed, later after each failure.
struct Setback {
  var failures = 0
  var retryAt: Instant?
  var textHasChanged = false
  /// One crash may be chance, such as a killed worker, so a job gets a second try.
  var isOnSecondTry = false
  var hasWarned = false

  var isDueForRetry: Bool { textHasChanged && retryAt != nil }
}
