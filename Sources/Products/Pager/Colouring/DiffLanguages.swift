import Batch
import Engine
import Languages
import Lexer
import Text

/// Finds the language of each changed file, and its tokenizer.
package final class DiffLanguages {
  struct Choice {
    let name: String
    let tokenizer: any Tokenizer
  }

  /// The languages of this many paths are remembered, since a log names the same files again and again.
  private static let pathLimit = 4096

  private let catalog: Catalog
  private let choice: LanguageChoice
  private let highlighter: BatchHighlighter
  private var languageByPath: [String: Language] = [:]

  package init(catalog: Catalog, limits: Limits = Limits(), choice: LanguageChoice = .detected(fallback: nil)) {
    self.catalog = catalog
    self.choice = choice
    highlighter = BatchHighlighter(catalog: catalog, limits: limits, launch: nil)
  }

  /// Takes the messages for the user that have gathered since the last call.
  package func takeNotices() -> [String] { highlighter.takeNotices() }

  /// `text` is as much of the file as is known. The result is nil for plain text.
  func language(of file: ChangedFile, text: Rope) -> Choice? {
    let path = file.paths.new ?? file.paths.old
    let known = path.flatMap { languageByPath[$0] }
    guard let language = known ?? choice.language(of: text, path: path, in: catalog) else { return nil }
    if let path, known == nil {
      if languageByPath.count >= Self.pathLimit { languageByPath.removeAll() }
      languageByPath[path] = language
    }
    return highlighter.tokenizer(for: language).map { Choice(name: language.name, tokenizer: $0) }
  }
}
