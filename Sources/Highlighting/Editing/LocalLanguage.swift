import Engine
import Languages
import Scopes
import Syntax
import Text

/// The language at a place in a document. It is the innermost one there that files are written in, and so not that of
/// a regex or a doc comment.
package struct LocalLanguage {
  package let name: String?
  package let traits: LanguageTraits
  /// The kinds of comment that can be written at the place.
  package let comments: [LanguageTraits.Comment]
  /// The kinds that may have been written here before the tree changed. Commenting out the end of a JSX element or of a
  /// code fence changes what the tree says about that very line.
  let formerComments: [LanguageTraits.Comment]

  package var lineComment: LanguageTraits.Comment? { comments.first { $0.close == nil } }
  package var blockComment: LanguageTraits.Comment? { comments.first { $0.close != nil } }

  /// `answer` is the tree's to `.context(at:)`. `marked` names the languages that an editor has marked at the place.
  package init(at offset: Int, in document: Document, answer: SyntaxAnswer?, marked: [String] = [], catalog: Catalog) {
    var contexts: [(language: String, nodeType: String?)] = document.language.map { [($0.name, nil)] } ?? []
    if case .context(let parsed) = answer {
      contexts += parsed.map { ($0.language, $0.nodeType) }
    } else {
      contexts += Self.embeddedNames(at: offset, in: document).map { ($0, nil) }
    }
    contexts += marked.map { ($0, nil) }

    let candidates = contexts.compactMap { context in
      catalog.language(named: context.language).map { (language: $0, nodeType: context.nodeType) }
    }
    let innermost = candidates.last(where: \.language.hasFiles)
    name = innermost?.language.name
    traits = innermost.map { catalog.traits(of: $0.language) } ?? LanguageTraits()
    let hostBlocks = name == document.language?.name ? [] : document.traits.comments.filter { $0.close != nil }
    formerComments = traits.comments.filter { !$0.nodeTypes.isEmpty } + hostBlocks
    // Where the host wants the same mark at the line's start, as Make does around a recipe, it has its way.
    let unindented = document.traits.comments.filter(\.isUnindented)
    comments = traits.comments(inNode: innermost?.nodeType).map { own in
      unindented.first { $0.open == own.open && $0.close == own.close } ?? own
    }
  }

  /// The words that may name a language in a TextMate grammar's scopes, such as `css` and `scss` in `source.css.scss`.
  private static func embeddedNames(at offset: Int, in document: Document) -> [String] {
    guard document.language?.scopeName != nil else { return [] }
    let byte = (offset..<offset + 1).clamped(to: document.text.all)
    document.publish(byte)
    let scopes = document.scopedTokens(in: byte)?.first { $0.range.contains(offset) }?.scopes.names ?? []
    return scopes.dropFirst().flatMap { scope -> [String] in
      let parts = scope.split(separator: ".")
      guard parts.first == "source", scope != scopes.first else { return [] }
      return parts.dropFirst().prefix { $0 != "embedded" }.map(String.init)
    }
  }
}
