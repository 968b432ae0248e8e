// The Limn module is the one public library, for apps that embed the engine. All other modules are `package`.
//
// `Highlighter` and `Document` are thread-safe handles that count in UTF-16. Behind them, an `EngineLoop` runs the engine
// on a thread under one lock, and a `DocumentSession` keeps each document's providers and listeners.

import Languages
import Resources
import Text

/// limn's engine, inside your app. One serves any number of documents, and does its work on threads of its own.
///
/// All offsets in this library count UTF-16 code units, as an `NSRange` does.
public final class Highlighter: Sendable {
  let loop: EngineLoop

  /// Makes an engine.
  ///
  /// - Parameters:
  ///   - grammarFolders: Where to look for grammar libraries, before the folders that the `limn` command uses.
  ///     A language with no grammar is coloured by its lexer.
  ///   - workerExecutable: The path of a `limn` of this version, to run grammars in processes of their own. Without
  ///     it they run on a thread, where one that crashes takes your app along.
  /// - Throws: `LimnError` if no thread can be started.
  public convenience init(grammarFolders: [String] = [], workerExecutable: String? = nil) throws {
    try self.init(grammarFolders: grammarFolders, workerExecutable: workerExecutable, steady: true)
  }

  /// Makes an engine as `init(grammarFolders:workerExecutable:)` does, with a choice about broken text.
  ///
  /// If `steady` is true, as it is by default, lines that edits have not touched keep their colours while those edits have
  /// the text broken. If it is false, the colours of broken text depend on no earlier text.
  public init(grammarFolders: [String] = [], workerExecutable: String? = nil, steady: Bool) throws {
    let sources = Catalog.Sources(
      user: Locations.configuration.map { $0 + "/queries" }, grammars: grammarFolders + Locations.grammars)
    do { loop = try EngineLoop(Catalog(sources), workerExecutable: workerExecutable, isSteady: steady) } catch {
      throw LimnError("\(error)")
    }
  }

  deinit { loop.stop() }

  /// Opens a document, which stays open while you hold it.
  ///
  /// - Parameters:
  ///   - text: The whole text.
  ///   - language: A language's name or alias, such as `swift`. If it is nil or unknown, the language is detected.
  ///   - fileName: Helps to detect the language.
  /// - Returns: The document. If its language is unknown, it has no tokens.
  public func open(_ text: String, language: String? = nil, fileName: String? = nil) -> Document {
    Document(Rope(text), language: language, fileName: fileName, in: self)
  }

  /// What a user should be told since the last call, such as that a grammar is missing.
  public func takeWarnings() -> [String] { loop.takeNotices() }
}

/// A failure, with its cause in words.
public struct LimnError: Error, CustomStringConvertible {
  /// The cause.
  public let description: String

  init(_ description: String) { self.description = description }
}
