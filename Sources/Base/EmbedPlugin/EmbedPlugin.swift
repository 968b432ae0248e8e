// This build plugin writes the queries, definitions, grammar pins and themes into a Swift file of the Resources module,
// where `SourceFile(builtIn:)` finds them. It adds one file of its own making, the `ClaimList` of the built-in
// languages.

import Foundation
import PackagePlugin

/// Builds the data files into the binary, as string literals that cost nothing until they are read.
@main struct EmbedPlugin: BuildToolPlugin {
  private static let folders = ["queries", "Sources/Base/Resources/grammars", "Sources/Base/Resources/themes"]
  /// The delimiter of the raw string literals. It is longer than any run of `#` after a quote or backslash in a file.
  private static let fence = "########"

  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let source = try Self.source(packageFolder: context.package.directoryURL)
    let output = context.pluginWorkDirectoryURL.appending(path: "Generated")
    let file = output.appending(path: "EmbeddedFiles.swift")
    // An unchanged file is left alone, so that it is not compiled again.
    if (try? String(contentsOf: file, encoding: .utf8)) != source {
      try FileManager.default.createDirectory(at: output, withIntermediateDirectories: true)
      try source.write(to: file, atomically: true, encoding: .utf8)
    }
    // Only a prebuild command has the plugin run for every build, so that new files are noticed.
    let nothing = URL(filePath: "/usr/bin/true")
    return [.prebuildCommand(displayName: nil, executable: nothing, arguments: [], outputFilesDirectory: output)]
  }

  private static func source(packageFolder: URL) throws -> String {
    var entries = ""
    var languages: Set<String> = []
    var claims = ClaimList()
    for folder in folders.map({ packageFolder.appending(path: $0) }) {
      for path in try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted() {
        let file = folder.appending(path: path)
        guard !file.lastPathComponent.hasPrefix("."), !file.pathExtension.isEmpty else { continue }
        let text = try String(contentsOf: file, encoding: .utf8)
        entries += entry(path: "\(folder.lastPathComponent)/\(path)", text: text)

        guard folder.lastPathComponent == "queries" else { continue }
        let language = file.deletingLastPathComponent().lastPathComponent
        languages.insert(language)
        if file.lastPathComponent == "language.limn" { claims.add(definition: text, of: language) }
      }
    }
    entries += entry(path: "index/claims.txt", text: claims.text)
    return """
      let embeddedFiles: [(path: StaticString, text: StaticString)] = [
      \(entries)]
      let embeddedLanguages = \(languages.sorted())

      """
  }

  private static func entry(path: String, text: String) -> String {
    "(\"\(path)\", \(fence)\"\"\"\n\(text)\n\"\"\"\(fence)),\n"
  }
}

/// The aliases, extensions and other claims of the built-in languages, in the form that `BuiltInClaims` describes.
///
/// A plugin cannot import the package's modules, so this reads the header directives itself. A test holds the result
/// equal to what the Languages module reads from the same files.
private struct ClaimList {
  /// A file name with none of these characters matches only itself.
  private static let wildcards = #"*?[\/"#

  private var lines: [String] = []
  private var mostExtensionParts = 0

  var text: String {
    let all = lines + ["extension-parts \(mostExtensionParts)"]
    return all.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }.joined(separator: "\n")
  }

  mutating func add(definition: String, of language: String) {
    for line in definition.split(separator: "\n") {
      let words = line.split { $0 == " " || $0 == "\t" }
      let keys = words.dropFirst().map { $0.lowercased() }
      switch words.first {
      case "aliases":
        lines += keys.map { "alias \($0) \(language)" }
      case "extensions":
        for suffix in keys.map({ $0.drop { $0 == "." } }) {
          lines.append("extension \(suffix) \(language)")
          mostExtensionParts = max(mostExtensionParts, 1 + suffix.count { $0 == "." })
        }
      case "filenames":
        lines += keys.map { "filename \($0) \(language)" }
        lines += keys.filter { $0.contains { Self.wildcards.contains($0) } }.map { "glob \(language) \($0)" }
      case "interpreters":
        lines += words.dropFirst().map { "interpreter \($0) \(language)" }
      case "first-line":
        guard let open = line.firstIndex(of: "/"), let close = line.lastIndex(of: "/") else { continue }
        lines.append("first-line \(language) \(line[open..<close].dropFirst())")
      default: break
      }
    }
  }
}
