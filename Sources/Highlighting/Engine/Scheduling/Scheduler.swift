import Platform

/// Takes turns among the documents that may have something to lex or publish. A document with nothing to do is in no
/// queue, so it costs nothing.
final class Scheduler {
  private var ready = DocumentQueue()
  /// The documents that have nothing to do until their parse ends or becomes late.
  private var awaitingParse = DocumentQueue()

  func add(_ document: Document) { ready.add(document) }

  func remove(_ document: Document) {
    ready.remove(document)
    awaitingParse.remove(document)
  }

  /// When the oldest parse becomes late, so that its document shows the lexer's colours.
  func nextDeadline(budget: Duration) -> Instant? {
    awaitingParse.first.map { ($0.syntax?.behindSince ?? .zero) + budget }
  }

  /// Gives the next document one step of background work, and returns it.
  func takeStep(isParseLate: (Document) -> Bool) -> Document? {
    while let document = awaitingParse.first, document.syntax?.isBehind != true || isParseLate(document) {
      awaitingParse.remove(document)
      ready.add(document)
    }
    guard let document = ready.take() else { return nil }
    let isLate = isParseLate(document)
    if document.takeStep(isParseLate: isLate) {
      ready.add(document)
    } else if document.syntax?.isBehind == true, !isLate {
      awaitingParse.add(document)
    }
    return document
  }
}
