import Text

/// Where the edits of one job lie in the text that they lead to.
struct EditTrail {
  /// Only this much of an edit counts as its site. Sites are searched for injected trees, and parsing all of a large paste
  /// for that would double its cost.
  static let siteByteLimit = 4096

  /// The text after the last edit.
  private(set) var text: Rope
  /// The new text of each edit, a little widened so that a deletion has a site too.
  private(set) var sites = RangeSet<Int>()
  /// The lines that the edits touched.
  private(set) var lines = RangeSet<Int>()

  init(_ text: Rope) { self.text = text }

  mutating func add(_ edit: TextEdit, leadingTo new: Rope) {
    // An edit that replaces whole lines leaves the line after them untouched.
    let endsAtLineStart = text.isLineStart(edit.old.upperBound) && new.isLineStart(edit.new.upperBound)
    let touched = new.lines(around: edit.new)
    text = new
    sites.apply(edit)
    sites.insert(contentsOf: edit.new.prefix(Self.siteByteLimit).widened(by: 1).clamped(to: new.all))
    lines.apply(edit)
    lines.insert(contentsOf: endsAtLineStart ? touched.lowerBound..<edit.new.upperBound : touched)
  }
}

extension Rope {
  fileprivate func isLineStart(_ offset: Int) -> Bool { offset == 0 || self[offset - 1] == .lineFeed }
}
