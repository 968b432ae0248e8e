import Engine
import Syntax
import Text
import Tokens

/// Words within one line that a spelling checker should read.
package struct SpellingRange: Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// A comment or a doc string.
    case comment
    case string
    /// The running text of a document, such as Markdown's or HTML's.
    case text
  }

  package let range: Range<Int>
  package let kind: Kind
}

extension Document {
  /// The tree's question for `spellingRanges`. It is about whole lines, so that no word is cut.
  package func spellingQuestion(for range: Range<Int>) -> SyntaxQuestion { .prose(in: text.lines(around: range)) }

  /// The spelling ranges that overlap a range. Each starts and ends with a word, so it has no comment marks or quotes.
  package func spellingRanges(in range: Range<Int>, from answer: SyntaxAnswer?) -> [SpellingRange] {
    let lines = text.lines(around: range)
    var prose = RangeSet(isWrittenForPeople ? lines : 0..<0)
    if case .prose(let parts) = answer { prose = RangeSet(parts) }
    publish(lines)

    var kinds = TokenKindTable(SpellingRange.Kind.init)
    var stretches: [SpellingRange] = []
    func add(_ part: Range<Int>, _ kind: SpellingRange.Kind) {
      let joins = stretches.last?.kind == kind && stretches.last?.range.upperBound == part.lowerBound
      stretches.append(SpellingRange(range: joins ? stretches.removeLast().range.hull(part) : part, kind: kind))
    }
    let proseParts = Array(prose.ranges)
    tokens(in: lines).forEachStretch(in: lines) { stretch, tokenKind in
      guard let kind = kinds[tokenKind] else { return }
      guard kind == .text else { return add(stretch, kind) }
      let first = proseParts.partitionPoint { $0.upperBound > stretch.lowerBound }
      for part in proseParts[first...].prefix(while: stretch.overlaps) { add(part.clamped(to: stretch), kind) }
    }
    return stretches.flatMap { stretch in
      words(in: stretch.range).filter(range.overlaps).map { SpellingRange(range: $0, kind: stretch.kind) }
    }
  }

  /// Plain text has no language. Linguist counts TeX as markup, although most of a TeX file is running text.
  private var isWrittenForPeople: Bool {
    guard let language else { return true }
    return language.isProse || language.scopeName?.hasPrefix("text.tex") == true
  }

  /// Cuts a stretch at line ends and around addresses, and trims each piece to its words.
  private func words(in stretch: Range<Int>) -> [Range<Int>] {
    let lines = text.bytes(in: stretch).split(whereSeparator: \.isLineEnd)
    return lines.filter { !$0.starts(with: "#!/".utf8) }.flatMap { line -> [Range<Int>] in
      let runs = line.split(whereSeparator: \.isWhiteSpace).split { $0.firstRange(of: "://".utf8) != nil }
      return runs.compactMap { run in
        guard let start = run.lazy.compactMap({ $0.firstIndex(where: \.isWordByte) }).first,
          let last = run.reversed().lazy.compactMap({ $0.lastIndex(where: \.isWordByte) }).first
        else { return nil }
        return (start..<last + 1).shifted(by: stretch.lowerBound)
      }
    }
  }
}

extension SpellingRange.Kind {
  /// Markup that holds code, an address or a formula.
  private static let verbatimMarkup: Set = ["markup.raw", "markup.link.url", "markup.math", "markup.list"]

  /// What a token would be to a spelling checker. Plain text and markup count only where they are prose.
  fileprivate init?(_ kind: TokenKind) {
    let lineage = kind.lineage
    if lineage.last == "comment" || lineage.contains("string.documentation") {
      self = .comment
    } else if kind.name == "string" {
      self = .string
    } else if kind == .plain || (lineage.last == "markup" && Self.verbatimMarkup.isDisjoint(with: lineage)) {
      self = .text
    } else {
      return nil
    }
  }
}
