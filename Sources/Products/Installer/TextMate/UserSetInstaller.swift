import Languages
import Platform
import Resources
import TextMate

/// Installs a TextMate grammar or a VS Code extension of the user's as a set. It only reads data, and runs nothing.
package struct UserSetInstaller {
  private enum Source {
    case grammar(path: String)
    case vsCodeExtension(ExtensionFiles)
  }

  /// Grammars are often written in YAML or CSON, and converted before they are published.
  private static let unreadSuffixes = [".yaml", ".yml", ".yaml-tmlanguage", ".cson", ".sublime-syntax"]

  private let source: Source
  private let builtIn = Catalog(Catalog.Sources())

  /// Returns nil if the path is that of a tree-sitter grammar: a library, or a folder that is no extension.
  package init?(source written: String, name: String?) throws(Problem) {
    guard let path = Files.resolve(written) else { throw Problem("no such file or folder", in: written) }
    if Files.isFolder(path) {
      // A tree-sitter grammar's checkout has a `package.json` too.
      let isCheckout = ["src/parser.c", "grammar.js", "\(name ?? ".")/src/parser.c", "tree-sitter.json"].contains {
        Files.exists("\(path)/\($0)")
      }
      guard !isCheckout, let files = ExtensionFiles(folder: path) else { return nil }
      source = .vsCodeExtension(files)
      return
    }
    if Files.name(of: path) == ExtensionFiles.manifestName, let files = ExtensionFiles(folder: Files.folder(of: path)) {
      source = .vsCodeExtension(files)
      return
    }
    guard !Self.unreadSuffixes.contains(where: path.lowercased().hasSuffix) else {
      throw Problem("limn reads grammars in JSON and in XML property lists, so convert this one to JSON", in: written)
    }
    let start = Self.start(ofFile: path)
    let isLibrary = start.starts(with: "\u{7F}ELF".utf8) || [".so", ".dylib"].contains(where: written.hasSuffix)
    if isLibrary { return nil }
    let isArchive = start.starts(with: "PK".utf8) || written.lowercased().hasSuffix(".vsix")
    source = isArchive ? .vsCodeExtension(ExtensionFiles(archive: path)) : .grammar(path: path)
  }

  /// Installs the set and returns its name, which is the source's own unless one is given. `note` is told of each part
  /// that will have no effect.
  package func install(as name: String?, into folder: SetFolder, note: (String) -> Void) throws -> String {
    switch source {
    case .grammar(let path): try installGrammar(at: path, as: name, into: folder, note: note)
    case .vsCodeExtension(let files): try installExtension(files, as: name, into: folder, note: note)
    }
  }

  private func installGrammar(at path: String, as given: String?, into folder: SetFolder, note: (String) -> Void) throws
    -> String
  {
    let file = SourceFile(path: path, bytes: try ExtensionFiles.readFile(path))
    let header = try GrammarHeader(file)
    // The scope `source.toy` gives the name `toy`.
    let scopeParts = header.scopeName.split(separator: ".")
    let fromScope = scopeParts.dropFirst(scopeParts.count > 1 ? 1 : 0).joined(separator: "-")
    let name = try Self.setName(given, orFrom: [header.name, fromScope])
    try folder.install(name) { writer, _ in
      try writer.add(grammar: file)
      // A grammar that is only injected into others is no language.
      guard header.injectTo.isEmpty || !header.fileTypes.isEmpty else { return }
      var language = InstalledLanguage(name: try languageName(of: name), grammar: header)
      language.aliases = [InstalledLanguage.name(from: fromScope)]
      add(language, to: &writer, note: note)
    }
    return name
  }

  private func installExtension(
    _ source: ExtensionFiles, as given: String?, into folder: SetFolder, note: (String) -> Void
  ) throws -> String {
    var files = source
    let manifestFile = try files.read(ExtensionFiles.manifestName)
    let manifest: ExtensionManifest = try manifestFile.decode()
    guard !manifest.grammars.isEmpty || !manifest.languages.isEmpty else {
      throw Problem("this extension contributes no grammar and no language", in: manifestFile.path)
    }
    let name = try Self.setName(given, orFrom: [manifest.name])
    try folder.install(name) { writer, _ in
      var languages = LanguageList()
      for entry in manifest.languages {
        let languageName = try self.languageName(of: entry.id)
        languages[languageName].add(entry)
        guard let path = entry.configuration else { continue }
        // The colours are worth having even if the comment marks are lost.
        do { try Self.addConfiguration(files.read(path), to: &languages[languageName], writer: writer) } catch {
          note("\(languageName) has no comment marks: \(error)")
        }
      }
      for grammar in manifest.grammars {
        let header = try writer.add(grammar: files.read(grammar.path), injectTo: grammar.injectTo ?? [])
        guard let id = grammar.language else { continue }
        // As in VS Code, the last grammar of a language colours it.
        languages[try self.languageName(of: id)].scopeName = header.scopeName
      }
      for language in languages.all { add(language, to: &writer, note: note) }
    }
    return name
  }

  private static func addConfiguration(_ file: SourceFile, to language: inout InstalledLanguage, writer: SetWriter)
    throws
  {
    guard language.configurationFile == nil else { return }
    language.comments = try LanguageTraits.Comment.all(inConfiguration: file)
    let relativePath = "configurations/\(language.name).json"
    try writer.write(file.bytes, to: relativePath)
    language.configurationFile = relativePath
  }

  private func add(_ language: InstalledLanguage, to writer: inout SetWriter, note: (String) -> Void) {
    guard language.name != InstalledLanguage.plainText else { return writer.index.addClaims(of: language) }
    writer.index.add(language)
    if builtIn.hasDefinition(language.name) {
      guard let scope = language.scopeName else { return }
      return note("\(language.name) keeps its built-in colours; '--language \(scope)' picks this grammar")
    }
    for suffix in language.extensions {
      guard let owner = builtIn.languages.first(where: { $0.extensions.contains(suffix.lowercased()) }) else {
        continue
      }
      note("*.\(suffix) is also built-in \(owner.name)'s; a language.limn for \(language.name) can take it")
    }
  }

  /// Returns limn's name for a language id. That is a built-in language's if the id is its name or alias.
  private func languageName(of id: String) throws(Problem) -> String {
    let key = id.lowercased()
    if let known = builtIn.language(named: key), known.name == key || known.aliases.contains(key) { return known.name }
    let name = InstalledLanguage.name(from: id)
    guard Language.isPlainName(name) else { throw Problem("no name can be made of the language id '\(id)'") }
    return name
  }

  private static func setName(_ given: String?, orFrom titles: [String?]) throws(Problem) -> String {
    let made = titles.compactMap { $0.map(InstalledLanguage.name) }.first(where: Language.isPlainName)
    guard let name = given ?? made else { throw Problem("this has no name of its own; give one before --from") }
    guard Language.isPlainName(name) else {
      throw Problem("'\(name)' is no grammar name: use letters, digits, _ and -")
    }
    guard name != TextMateSet.linguist else { throw Problem("the name '\(name)' is taken; give another before --from") }
    return name
  }

  private static func start(ofFile path: String) -> [UInt8] {
    guard Files.kind(of: path) == .file, let file = try? Files.openForReading(path) else { return [] }
    defer { file.close() }
    var bytes: [UInt8] = []
    _ = try? file.read(into: &bytes)
    return bytes
  }
}

/// Languages by name, in the order in which they were first mentioned.
private struct LanguageList {
  private(set) var all: [InstalledLanguage] = []
  private var positions: [String: Int] = [:]

  subscript(name: String) -> InstalledLanguage {
    get { positions[name].map { all[$0] } ?? InstalledLanguage(name: name, title: name) }
    set {
      if let position = positions[name] {
        all[position] = newValue
      } else {
        positions[name] = all.count
        all.append(newValue)
      }
    }
  }
}
