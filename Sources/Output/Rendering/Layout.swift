/// Which lines are written, and with what around them.
package struct Layout: Sendable {
  /// The tab width of terminals. It is used where tabs must be expanded, and the layout gives no width.
  static let usualTabWidth = 8

  /// The lines to write.
  package var lines = LineSelection.all
  /// The highest line number of a text that is written in pieces, so that all pieces give their numbers one width.
  package var highestNumber: Int?
  /// The numbers of the lines that stand out.
  package var marked: [ClosedRange<Int>] = []
  package var showsLineNumbers = false
  /// The width to which tabs are expanded. If it is nil, tabs stay as they are in the formats that can show them.
  package var tabWidth: Int?
  /// What comes before each line's anchor in HTML, so that several listings can share a page.
  package var anchorPrefix = ""

  package init() {}

  func isMarked(_ line: Listing.Line) -> Bool { marked.contains { $0.contains(line.number) } }
}
