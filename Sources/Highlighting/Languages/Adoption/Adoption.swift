import Platform
import Resources

/// An editor whose grammars and queries limn can adopt. Each writes its queries in a dialect of its own.
package enum SourceEditor: String, CaseIterable, Sendable {
  case helix, neovim

  package var title: String { self == .helix ? "Helix" : "Neovim" }
}

/// What limn has copied from one editor. It is the folder `adopted/EDITOR` in a grammars folder:
///
///     source                     the folder from which it was copied
///     index                      a `SetIndex` of the names and files that only the editor knew
///     grammars/NAME.so           each grammar's library
///     languages/NAME/entry       the line `format 1`, and a line such as `grammar perl`
///     languages/NAME/KIND.scm    each query, with all that it inherits
///
/// Nothing here points to the editor's files, so the editor can be upgraded or removed. Each language has its own entry,
/// so that one look at the disk tells whether a language is adopted.
package struct Adoption: Sendable {
  private static let formatLine = "format 1"
  private static let grammarKey = "grammar "

  package let editor: SourceEditor
  package let grammarsFolder: String

  package init(of editor: SourceEditor, in grammarsFolder: String) {
    self.editor = editor
    self.grammarsFolder = grammarsFolder
  }

  /// Returns the adoptions in some grammars folders. Of two from one editor, that in the earlier folder counts.
  package static func all(in grammarFolders: [String]) -> [Adoption] {
    let folders = grammarFolders.filter { Files.exists("\($0)/adopted") }
    return SourceEditor.allCases.compactMap { editor in
      folders.map { Adoption(of: editor, in: $0) }.first { Files.exists($0.folder) }
    }
  }

  package var folder: String { "\(grammarsFolder)/\(relativeFolder)" }
  package var sourcePath: String { "\(folder)/source" }
  package var indexPath: String { TextMateSet.Layout(folder: folder).index }
  package func libraryPath(of grammar: String) -> String { "\(folder)/grammars/\(grammar).so" }
  package func folder(of language: String) -> String { "\(folder)/languages/\(language)" }
  package func entryPath(of language: String) -> String { "\(folder(of: language))/entry" }
  package func queryPath(_ kind: String, of language: String) -> String { "\(folder(of: language))/\(kind).scm" }
  package static func entry(grammar: String) -> [UInt8] { Array("\(formatLine)\n\(grammarKey)\(grammar)\n".utf8) }

  package var source: String? { (try? SourceFile(reading: sourcePath))?.text }
  package var languageNames: [String] { (try? Files.list("\(folder)/languages")) ?? [] }

  /// What to tell a user when a file here cannot be used.
  package var damageAdvice: String {
    "this is damaged, or from another version of limn; "
      + "adopt \(editor.title)'s grammars again, or run 'limn grammars unadopt \(editor)'"
  }

  /// Returns a language's grammar, as its library's path from the grammars folder on and without `.so`.
  /// The result is nil if the language is not adopted here.
  package func grammar(of language: String) throws(Problem) -> String? {
    guard Language.isPlainName(language), Files.exists(folder(of: language)) else { return nil }
    let lines = (try? SourceFile(reading: entryPath(of: language)))?.text.split(separator: "\n") ?? []
    let name = lines.first { $0.hasPrefix(Self.grammarKey) }.map { String($0.dropFirst(Self.grammarKey.count)) }
    guard lines.first == Self.formatLine[...], let name, Language.isPlainName(name),
      Files.exists(libraryPath(of: name))
    else { throw Problem(damageAdvice, in: folder) }
    return "\(relativeFolder)/grammars/\(name)"
  }

  private var relativeFolder: String { "adopted/\(editor)" }
}
