import Configuration
import Editing
import Engine
import JSONRPC
import LSP
import Languages
import Text

/// What a handler that only reads may do. It cannot edit a document, change a service's state, or send a message of
/// its own. Reading can still bring work forward: it loads text, and publishes and announces colours.
struct DocumentReader {
  let themes: ThemeService
  private let highlighter: Highlighter
  private let configuration: ConfigurationService
  private let loading: LoadingService
  private let invalidations: InvalidationService
  private let marks: MarkService
  private let messages: MessageService
  private let brackets: BracketService

  init(
    highlighter: Highlighter, configuration: ConfigurationService, loading: LoadingService,
    invalidations: InvalidationService, marks: MarkService, messages: MessageService, brackets: BracketService
  ) {
    themes = ThemeService(configuration: configuration)
    self.highlighter = highlighter
    self.configuration = configuration
    self.loading = loading
    self.invalidations = invalidations
    self.marks = marks
    self.messages = messages
    self.brackets = brackets
  }

  var client: ClientProfile { configuration.client }
  var encoding: PositionEncoding { configuration.client.encoding }
  var settings: Settings { configuration.settings }
  var catalog: Catalog { highlighter.catalog }

  func language(named name: String) -> Language? { highlighter.catalog.language(named: name) }

  // MARK: From the client's places to bytes, and back

  /// Reads the rest of the document's file, if that is still loading.
  func loadWholeText(of open: OpenDocument) { loading.load(open, through: nil) }

  /// The bytes that a range names, loaded if need be. Nil names all of the text.
  func offsets(of range: WireRange?, in open: OpenDocument) throws(ResponseError) -> Range<Int> {
    try range?.validate()
    loading.load(open, through: range)
    return range?.locate(in: open.text, encoding).range ?? open.text.all
  }

  /// The byte that a position names, loaded if need be.
  func offset(of position: Position, in open: OpenDocument) throws(ResponseError) -> Int {
    try offsets(of: .positions(PositionRange(start: position, end: position)), in: open).lowerBound
  }

  /// A range for one of limn's own messages, in the form that the client has chosen.
  func wireRange(_ range: Range<Int>, in open: OpenDocument) -> WireRange { client.wireRange(range, in: open.text) }

  /// A range for a standard message, which has no flat offsets.
  func positions(_ range: Range<Int>, in open: OpenDocument) -> PositionRange {
    PositionRange(range, in: open.text, encoding)
  }

  // MARK: Colours, and what the services keep

  /// Publishes the best colours that the layers have for the lines around a range, and announces what that changes.
  func publishLines(around range: Range<Int>, of open: OpenDocument) {
    open.document.publish(open.text.lines(around: range))
    invalidations.announceChanges(of: open)
  }

  func marks(touching range: Range<Int>, in open: OpenDocument) -> [MarkService.Mark] {
    marks.marks(touching: range, in: open)
  }

  func messages(in range: Range<Int>, of open: OpenDocument) -> [Messages.Message] {
    messages.messages(in: range, of: open)
  }

  /// The brackets in a range, each with the number of pairs around it.
  func bracketsWithDepths(in range: Range<Int>, of open: OpenDocument) -> [(bracket: Brackets.Bracket, depth: Int)] {
    // Stored depths depend on colours, so the service has to hear of new ones first.
    invalidations.announceChanges(of: open)
    return brackets.withDepths(in: range, of: open)
  }
}
