import Foundation
import PackagePlugin

/// Builds the data files into the binary, as string literals that cost nothing until they are read.
@main struct EmbedPlugin: BuildToolPlugin {
  private static let folders = ["queries", "Sources/Base/Resources/grammars", "Sources/Base/Resources/themes"]

  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let fence = "########"
    var source = "let embeddedFiles: [(path: StaticString, text: StaticString)] = [\n"
    var languages: Set<String> = []
    for folder in Self.folders.map({ context.package.directoryURL.appending(path: $0) }) {
      for path in try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted() {
        let file = folder.appending(path: path)
        guard !file.lastPathComponent.hasPrefix("."), !file.pathExtension.isEmpty else { continue }
        if folder.lastPathComponent == "queries" {
          languages.insert(file.deletingLastPathComponent().lastPathComponent)
        }
        let text = try String(contentsOf: file, encoding: .utf8)
        source += "(\"\(folder.lastPathComponent)/\(path)\", \(fence)\"\"\"\n\(text)\n\"\"\"\(fence)),\n"
      }
    }
    source += "]\nlet embeddedLanguages = \(languages.sorted())\n"

    let output = context.pluginWorkDirectoryURL.appending(path: "Generated")
    let file = output.appending(path: "EmbeddedFiles.swift")
    if (try? String(contentsOf: file, encoding: .utf8)) != source {
      try FileManager.default.createDirectory(at: output, withIntermediateDirectories: true)
      try source.write(to: file, atomically: true, encoding: .utf8)
    }
    // Only a prebuild command has the plugin run for every build, so that new files are noticed.
    let nothing = URL(filePath: "/usr/bin/true")
    return [.prebuildCommand(displayName: nil, executable: nothing, arguments: [], outputFilesDirectory: output)]
  }
}
