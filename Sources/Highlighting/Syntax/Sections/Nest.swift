/// The brackets and wrappers that are open at some place in a text.
///
/// A wrapper is a construct that can be cut, such as a class. Wrappers count only outside all plain brackets, so those
/// need no more than a count.
struct Nest: Equatable {
  private struct Frame: Equatable {
    /// An index into the language's wrappers. It is nil for a conditional that must not be cut.
    let wrapper: Int?
    /// For a conditional, how many plain brackets were open at its start. It is nil for any other wrapper.
    let depthAtBranch: Int?
    /// The indentation of the wrapper's first item, once that has come.
    var itemIndent: Int?
  }

  /// Each frame is written out around each section in it. Past this many, a wrapper is a plain bracket.
  private static let frameLimit = 16

  /// How many plain brackets are open.
  private(set) var depth = 0
  private var frames: [Frame] = []
  /// How many conditionals are open for which there was no room in `frames`.
  private var untrackedBranches = 0

  /// The wrappers to write around a section that starts here, the outermost first, or nil if this is no place to cut.
  var wrappers: [Int]? {
    let wrappers = frames.compactMap(\.wrapper)
    return depth == 0 && untrackedBranches == 0 && wrappers.count == frames.count ? wrappers : nil
  }

  /// The indentation of the items at this level. It is nil in a wrapper that has none yet.
  var itemIndent: Int? { innermostBlock.map { frames[$0].itemIndent } ?? 0 }

  /// Conditionals indent nothing and are closed by no bracket, so most questions are about the other wrappers.
  private var innermostBlock: Int? { frames.lastIndex { $0.depthAtBranch == nil } }

  mutating func noteItem(indent: Int) {
    if let index = innermostBlock, frames[index].itemIndent == nil { frames[index].itemIndent = indent }
  }

  mutating func openBracket() { depth += 1 }

  mutating func openBlock(wrapper: Int) {
    guard depth == 0, frames.count < Self.frameLimit else { return openBracket() }
    frames.append(Frame(wrapper: wrapper, depthAtBranch: nil))
  }

  /// Returns false if no plain bracket is open.
  mutating func closeBracket() -> Bool {
    guard depth > 0 else { return false }
    depth -= 1
    return true
  }

  mutating func closeBlock() {
    if let index = innermostBlock { frames.remove(at: index) }
  }

  /// Takes the plain brackets for typing mistakes, so that their error stays in one section.
  mutating func forgetBrackets() { depth = 0 }

  mutating func openBranch(wrapper: Int?) {
    guard frames.count < Self.frameLimit, untrackedBranches == 0 else { return untrackedBranches += 1 }
    frames.append(Frame(wrapper: depth == 0 ? wrapper : nil, depthAtBranch: depth))
  }

  /// Each branch of a conditional can open the same bracket, which is then closed once.
  mutating func switchBranch() {
    guard untrackedBranches == 0, let index = frames.lastIndex(where: { $0.depthAtBranch != nil }) else { return }
    depth = frames[index].depthAtBranch ?? depth
    frames.removeSubrange((index + 1)...)
  }

  mutating func closeBranch() {
    guard untrackedBranches == 0 else { return untrackedBranches -= 1 }
    if let index = frames.lastIndex(where: { $0.depthAtBranch != nil }) { frames.remove(at: index) }
  }
}
