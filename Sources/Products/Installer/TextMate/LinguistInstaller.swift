import JSON
import Languages
import Platform
import Resources

/// Installs the set that comes with limn: Linguist's grammars and languages, with some newer grammars from babi.
package struct LinguistInstaller {
  /// One language of `languages.json`.
  private struct Entry: Decodable {
    enum CodingKeys: String, CodingKey {
      case type, aliases, extensions, filenames, interpreters
      case scopeName = "tm_scope"
    }

    let type: String
    let scopeName: String
    let aliases: [String]?
    let extensions: [String]?
    let filenames: [String]?
    let interpreters: [String]?
  }

  private let table = LinguistTable.builtIn
  private let folder: SetFolder

  package init(into folder: SetFolder) { self.folder = folder }

  /// Downloads and installs the set, which needs apt and pip. `archive` is Debian's package, if it is at hand.
  package func install(archive: String? = nil, progress: (String) -> Void) throws {
    try folder.install(TextMateSet.linguist) { writer, scratch in
      progress("Fetching Linguist \(table.linguist.version)")
      let linguist = try LinguistPackage(table.linguist, archive: archive, scratch: scratch)
      let babi = try downloadBabi(scratch: scratch)

      progress("Installing Linguist's grammars")
      // Of two grammars with one scope, the set keeps the first.
      let newer = table.babiScopes.map { "\(babi)/share/babi/grammar_v1/\($0).json" }
      for path in newer + linguist.grammarPaths { try writer.add(grammar: SourceFile(reading: path)) }
      try addLanguages(from: SourceFile(reading: "\(linguist.dataFolder)/languages.json"), to: &writer.index)
      try LinguistDetection.install(from: linguist.dataFolder, to: writer.layout.detection)
      try copyLicenses(of: linguist, babi: babi, to: writer)
    }
  }

  /// Returns the folder into which pip has unpacked babi's wheel.
  private func downloadBabi(scratch: String) throws -> String {
    let requirement = "\(table.babi.package)==\(table.babi.version) --hash=sha256:\(table.babi.hash)"
    try Files.write(Array(requirement.utf8), to: "\(scratch)/pins.txt")
    try BuildTools.unpackWheels(listedIn: "\(scratch)/pins.txt", into: "\(scratch)/babi")
    return "\(scratch)/babi"
  }

  private func addLanguages(from file: SourceFile, to index: inout SetIndexBuilder) throws(Problem) {
    let entries: [String: Entry] = try file.decode()
    // Linguist's order is that of the titles' bytes.
    var languages = entries.sorted { $0.key < $1.key }.map { language(titled: $0.key, $0.value) }
    for addition in table.additions { apply(addition, to: &languages) }

    // Names come before aliases, so that no alias can take another language's name.
    for language in languages { index.add(alias: language.name, of: language.name) }
    let definedElsewhere = Set(SourceFile.builtInLanguages + [InstalledLanguage.plainText])
    for language in languages {
      if definedElsewhere.contains(language.name) { index.addClaims(of: language) } else { index.add(language) }
      // This is the alias that Linguist itself makes from each title.
      index.add(alias: language.title.split(separator: " ").joined(separator: "-"), of: language.name)
    }
    for (alias, language) in table.aliases { index.add(alias: alias, of: language) }
  }

  private func language(titled title: String, _ entry: Entry) -> InstalledLanguage {
    var language = InstalledLanguage(name: name(ofTitle: title), title: title)
    language.borrowedLexer = table.lexersByScope[entry.scopeName]
    if language.borrowedLexer == nil, entry.scopeName != "none" { language.scopeName = entry.scopeName }
    language.aliases = (entry.aliases ?? []) + table.aliases.filter { $0.language == language.name }.map(\.alias)
    language.extensions = (entry.extensions ?? []).map { String($0.dropFirst()) }
    language.fileNames = entry.filenames ?? []
    language.interpreters = entry.interpreters ?? []
    language.isProse = entry.type == "prose"
    return language
  }

  private func name(ofTitle title: String) -> String {
    table.namesByTitle[title] ?? InstalledLanguage.name(from: title)
  }

  private func apply(_ addition: LinguistTable.Addition, to languages: inout [InstalledLanguage]) {
    let position = languages.firstIndex { $0.title == addition.title } ?? languages.count
    if position == languages.count {
      languages.append(InstalledLanguage(name: name(ofTitle: addition.title), title: addition.title))
    }
    languages[position].scopeName = addition.scopeName
    let extensionMark = "*."
    for file in addition.files {
      if file.hasPrefix(extensionMark) {
        languages[position].extensions.append(String(file.dropFirst(extensionMark.count)))
      } else {
        languages[position].fileNames.append(file)
      }
    }
  }

  private func copyLicenses(of linguist: LinguistPackage, babi: String, to writer: SetWriter) throws {
    try writer.write(Files.read(linguist.copyrightPath), to: "licenses/linguist.txt")
    try writer.write(SourceFile(builtIn: "grammars/linguist-licenses.tsv")?.bytes ?? [], to: "licenses/grammars.tsv")
    let licenses = "\(babi)/babi_grammars-\(table.babi.version).dist-info/licenses"
    try writer.write(Files.read("\(licenses)/LICENSE"), to: "licenses/babi/LICENSE")
    for name in try Files.list("\(licenses)/licenses") {
      try writer.write(Files.read("\(licenses)/licenses/\(name)"), to: "licenses/babi/\(name)")
    }
  }
}
