import Text

/// Where an edit comes from.
enum EditOrigin {
  /// The client changed the text, which makes a new version.
  case client
  /// More of the text has arrived at its end. It counts as having been there in every version.
  case loading
}

/// Hears from the `DocumentStore` what happens to open documents. Each method does nothing by default.
///
/// An observer keeps its state about a document under the document's `id`, and drops it in `documentDidClose`.
protocol DocumentObserver: AnyObject {
  /// The document's whole text is there: it has been opened with all of it, or it has finished loading.
  func documentDidLoad(_ open: OpenDocument)
  /// The edits of a new version are about to be made. The document still has its old text and version.
  func documentWillChange(_ open: OpenDocument)
  /// One edit has been made. The document has the text after it.
  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin)
  /// The published colours have changed in some ranges, of which there is at least one.
  func document(_ open: OpenDocument, didPublish changes: RangeSet<Int>)
  /// This is the time for work that edits or new colours have made due. It comes after the last edit of a version,
  /// and in each turn of the loop in which the document is dirty.
  func catchUp(with open: OpenDocument)
  /// The document is about to be closed, and can still be asked about.
  func documentWillClose(_ open: OpenDocument)
  func documentDidClose(_ open: OpenDocument)
}

extension DocumentObserver {
  func documentDidLoad(_ open: OpenDocument) {}
  func documentWillChange(_ open: OpenDocument) {}
  func document(_ open: OpenDocument, didApply edit: TextEdit, from origin: EditOrigin) {}
  func document(_ open: OpenDocument, didPublish changes: RangeSet<Int>) {}
  func catchUp(with open: OpenDocument) {}
  func documentWillClose(_ open: OpenDocument) {}
  func documentDidClose(_ open: OpenDocument) {}
}

extension Dictionary where Value: AnyObject {
  /// The object under a key. It is made and stored if there is none.
  mutating func object(for key: Key, orInsert make: @autoclosure () -> Value) -> Value {
    if let existing = self[key] { return existing }
    let made = make()
    self[key] = made
    return made
  }
}
