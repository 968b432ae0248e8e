import Text
import Tokens
import TreeSitter

/// An injected tree whose errors can hold colours. Its ranges count from the start of the text.
struct BrokenInjection {
  /// The injected text. The text between its parts belongs to the outer language.
  private(set) var parts: [Range<Int>]
  private(set) var errors: [Range<Int>]
  /// The strings and comments of an injection that is itself inside a string, as a tagged template is. The front
  /// process's lexer cannot see these change. In other injections it can, so for them this is empty.
  private(set) var hiddenTexts: [Range<Int>]

  /// Finds those that show in a range of a tree, at any depth.
  ///
  /// Two kinds are left out, because valid text often has errors in them for good. One is the languages that no files are
  /// written in, such as the arguments of a Rust macro. The other is combined injections, such as the HTML of a template.
  static func all(
    in range: Range<Int>, of tree: LanguageTree, _ text: TreeText, _ pass: Pass, isInString: Bool = false
  ) -> [BrokenInjection] {
    guard let query = tree.language.syntax?.query, query.hasInjections else { return [] }
    let findings = tree.findings(in: range, text, pass)
    var broken: [BrokenInjection] = []
    tree.forEachInjected(findings, in: range, text, pass) { inner, _ in
      let innerText = text.shifted(by: inner.origin)
      let extent = inner.extent(in: innerText)
      let isHidden =
        isInString
        || findings.highlights.contains {
          $0.range.encloses(extent.shifted(by: inner.origin)) && $0.stroke.kind.lineage.last == "string"
        }
      let isCombined = findings.injections.contains {
        query.injections[$0.pattern].isCombined && $0.extent.overlaps(extent.shifted(by: inner.origin))
      }
      if inner.hasError, inner.language.hasFiles, !isCombined {
        broken.append(BrokenInjection(inner, innerText, isHidden: isHidden))
      }
      let innerRange = range.shifted(by: -inner.origin).clamped(to: extent)
      broken += all(in: innerRange, of: inner, innerText, pass, isInString: isHidden)
    }
    return broken
  }

  func shifted(by distance: Int) -> BrokenInjection {
    var moved = self
    moved.parts = parts.map { $0.shifted(by: distance) }
    moved.errors = errors.map { $0.shifted(by: distance) }
    moved.hiddenTexts = hiddenTexts.map { $0.shifted(by: distance) }
    return moved
  }

  private init(_ tree: LanguageTree, _ text: TreeText, isHidden: Bool) {
    let whole = tree.extent(in: text)
    let lexed = isHidden ? tree.lexedTokens(in: whole, text) : []
    parts = (tree.ranges ?? []).map { $0.shifted(by: text.origin) }
    errors = tree.errors.map { $0.shifted(by: text.origin) }
    hiddenTexts = lexed.filter { tree.language.disputeFinder?.isText($0.kind) == true }.map {
      $0.range.shifted(by: text.origin)
    }
  }
}
