import Text
import TreeSitter

/// The injected trees that a `LanguageTree` keeps, so that an edit inside one is parsed incrementally.
struct InjectedTreeCache {
  /// Injections from this size on are kept. Smaller ones are quicker to parse again than to look after.
  static let largeByteCount = 4096
  /// Each edit visits every kept tree, so only this many are kept.
  private static let treeLimit = 64

  /// The trees, with the most recently used last.
  private var trees: [LanguageTree] = []

  /// Passes an edit on to the trees that hold it, moves those after it, and drops those whose ends it crosses.
  mutating func apply(_ edit: TextEdit, before: TreeText, after: TreeText, _ pass: Pass) {
    trees.removeAll { tree in
      let extent = tree.extent(in: before).shifted(by: tree.origin)
      if extent.encloses(edit.old) {
        let inner = TextEdit(old: edit.old.shifted(by: -tree.origin), newLength: edit.newLength)
        tree.apply(inner, before: before.shifted(by: tree.origin), after: after.shifted(by: tree.origin), pass)
        return false
      }
      if edit.old.upperBound <= extent.lowerBound {
        tree.move(by: edit.growth)
        return false
      }
      return edit.old.lowerBound < extent.upperBound
    }
  }

  /// Takes out the tree of exactly this injection. With other ranges, nothing of an old tree could be trusted.
  mutating func take(_ language: LoadedLanguage, origin: Int, ranges: [Range<Int>]) -> LanguageTree? {
    let index = trees.firstIndex { $0.origin == origin && $0.language === language && $0.ranges == ranges }
    return index.map { trees.remove(at: $0) }
  }

  mutating func keep(_ tree: LanguageTree) {
    // An earlier form of the same injection is of no more use.
    trees.removeAll { $0.origin == tree.origin && $0.language === tree.language && $0.needsParse }
    trees = trees.suffix(Self.treeLimit - 1) + [tree]
  }
}
