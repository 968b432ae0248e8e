// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "limn",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "limn", targets: ["Command"]),
    .library(name: "Limn", targets: ["Limn"]),
  ],
  targets: [
    .systemLibrary(name: "CPCRE2", pkgConfig: "libpcre2-8", providers: [.apt(["libpcre2-dev"]), .brew(["pcre2"])]),
    .systemLibrary(
      name: "CTreeSitter", pkgConfig: "tree-sitter", providers: [.apt(["libtree-sitter-dev"]), .brew(["tree-sitter"])]),
    .plugin(name: "EmbedPlugin", capability: .buildTool(), path: "Sources/EmbedPlugin"),

    .target(name: "Platform"),
    .target(name: "Text"),
    .target(name: "Tokens", dependencies: ["Text"]),
    .target(name: "Patterns", dependencies: ["CPCRE2"]),
    .target(name: "TreeSitter", dependencies: ["CTreeSitter", "Platform", "Text"]),
    .target(
      name: "Resources", dependencies: ["Platform", "Text"], exclude: ["grammars", "themes"], plugins: ["EmbedPlugin"]),
    .target(name: "Languages", dependencies: ["Patterns", "Resources"]),
    .target(name: "Lexer", dependencies: ["Languages", "Tokens"]),
    .target(name: "Syntax", dependencies: ["Lexer", "TreeSitter"]),
    .target(name: "Engine", dependencies: ["Syntax"]),
    .target(name: "Editing", dependencies: ["Engine"]),
    .target(name: "JSONRPC", dependencies: ["Text"]),
    .target(name: "Rendering", dependencies: ["JSONRPC", "Resources", "Tokens"]),
    .target(name: "LSP", dependencies: ["JSONRPC", "Tokens"]),
    .target(name: "Upstream", dependencies: ["LSP", "Resources"]),
    .target(name: "Server", dependencies: ["Editing", "Rendering", "Upstream"]),
    .target(name: "Limn", dependencies: ["Editing", "Rendering"]),
    .target(name: "Replay", dependencies: ["JSONRPC", "Resources"]),
    .target(name: "Batch", dependencies: ["Patterns", "Resources"]),
    .target(name: "Installer", dependencies: ["Languages", "TreeSitter"]),
    .executableTarget(name: "Command", dependencies: ["Batch", "Installer", "Replay", "Server"]),

    .target(name: "FuzzTargets", dependencies: ["Engine", "LSP", "Rendering", "Replay"], path: "Tests/Fuzz/Targets"),
    .testTarget(name: "LimnTests", dependencies: ["Batch", "FuzzTargets", "Installer", "Limn", "Replay", "Server"]),
  ],
  swiftLanguageModes: [.v6]
)

// It links only with libFuzzer, which `scripts/fuzz` asks for.
if Context.environment["LIMN_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzzer", dependencies: ["FuzzTargets"], path: "Tests/Fuzz/Fuzzer",
      linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=ts_query_new"])]))
}

// Debug builds, which the tests use, still check for overlapping access. At run time that costs a tenth of a tree walk.
for target in package.targets where target.type == .regular || target.type == .executable {
  target.swiftSettings = [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]
}

// SwiftPM rebuilds a target only when a direct dependency changes, though its code has the layout of indirect ones too.
for (index, target) in package.targets.enumerated() {
  func names(_ target: Target) -> [String] {
    target.dependencies.compactMap { if case .byNameItem(let name, _) = $0 { name } else { nil } }
  }
  let indirect = package.targets[..<index].filter { names(target).contains($0.name) }.flatMap(names)
  target.dependencies = Set(names(target) + indirect).sorted().map { .byName(name: $0) }
}
