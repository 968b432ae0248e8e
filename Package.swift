// swift-tools-version: 6.2
import PackageDescription

/// The folders under `Sources`. A module imports only from its own group and from those above it.
enum Group: String {
  case base = "Base"
  case highlighting = "Highlighting"
  case output = "Output"
  case `protocol` = "Protocol"
  case products = "Products"
}

func module(_ name: String, in group: Group, imports: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: imports, path: "Sources/\(group.rawValue)/\(name)")
}

let package = Package(
  name: "limn",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "limn", targets: ["Command"]),
    .library(name: "Limn", targets: ["Limn"]),
  ],
  targets: [
    .systemLibrary(
      name: "CPCRE2", path: "Sources/Base/CPCRE2", pkgConfig: "libpcre2-8",
      providers: [.apt(["libpcre2-dev"]), .brew(["pcre2"])]),
    .systemLibrary(name: "CPlatform", path: "Sources/Base/CPlatform"),
    .plugin(name: "EmbedPlugin", capability: .buildTool(), path: "Sources/Base/EmbedPlugin"),
    module("Platform", in: .base, imports: ["CPlatform"]),
    module("Text", in: .base, imports: ["Platform"]),
    module("Tokens", in: .base, imports: ["Platform", "Text"]),
    module("Scopes", in: .base, imports: ["Tokens"]),
    module("Patterns", in: .base, imports: ["CPCRE2"]),
    module("JSON", in: .base, imports: ["Text"]),
    .target(
      name: "Resources", dependencies: ["JSON", "Platform", "Text"], path: "Sources/Base/Resources",
      exclude: ["grammars", "themes"],
      plugins: ["EmbedPlugin"]),

    .systemLibrary(
      name: "CTreeSitter", path: "Sources/Highlighting/CTreeSitter", pkgConfig: "tree-sitter",
      providers: [.apt(["libtree-sitter-dev"]), .brew(["tree-sitter"])]),
    module("TreeSitter", in: .highlighting, imports: ["CTreeSitter", "Platform", "Text"]),
    .systemLibrary(name: "COniguruma", path: "Sources/Highlighting/COniguruma"),
    module(
      "TextMate", in: .highlighting,
      imports: ["COniguruma", "CPCRE2", "Patterns", "Platform", "Resources", "Scopes", "Text", "Tokens"]),
    module(
      "Languages", in: .highlighting,
      imports: ["JSON", "Patterns", "Platform", "Resources", "Text", "TextMate", "Tokens"]),
    module(
      "Lexer", in: .highlighting,
      imports: ["Languages", "Patterns", "Resources", "Scopes", "Text", "TextMate", "Tokens"]),
    module(
      "Syntax", in: .highlighting,
      imports: ["Languages", "Lexer", "Patterns", "Platform", "Resources", "Text", "Tokens", "TreeSitter"]),
    module(
      "Engine", in: .highlighting,
      imports: ["Languages", "Lexer", "Patterns", "Platform", "Resources", "Scopes", "Syntax", "Text", "Tokens"]),
    module(
      "Editing", in: .highlighting, imports: ["Engine", "Languages", "Patterns", "Scopes", "Syntax", "Text", "Tokens"]),

    module("Themes", in: .output, imports: ["JSON", "Platform", "Resources", "Scopes", "Text", "Tokens"]),
    module("Rendering", in: .output, imports: ["JSON", "Platform", "Scopes", "Text", "Themes", "Tokens"]),

    module("JSONRPC", in: .protocol, imports: ["JSON", "Platform", "Text"]),
    module("LSP", in: .protocol, imports: ["JSON", "JSONRPC", "Text", "Tokens"]),
    module("Upstream", in: .protocol, imports: ["JSON", "JSONRPC", "LSP", "Platform", "Resources", "Text", "Tokens"]),
    module("Replay", in: .protocol, imports: ["JSON", "JSONRPC", "Platform", "Resources"]),

    module(
      "Configuration", in: .products,
      imports: ["Engine", "JSON", "LSP", "Patterns", "Platform", "Resources", "Text", "Themes", "Upstream"]),
    module(
      "Server", in: .products,
      imports: [
        "Configuration", "Editing", "Engine", "JSON", "JSONRPC", "LSP", "Languages", "Patterns", "Platform",
        "Resources", "Scopes", "Syntax", "Text", "Themes", "Tokens", "Upstream",
      ]),
    module(
      "Batch", in: .products,
      imports: [
        "Configuration", "Engine", "LSP", "Languages", "Lexer", "Patterns", "Platform", "Rendering", "Resources",
        "Scopes", "Text", "Tokens", "Upstream",
      ]),
    module(
      "Pager", in: .products,
      imports: ["Batch", "Engine", "Languages", "Lexer", "Platform", "Rendering", "Scopes", "Text", "Themes", "Tokens"]),
    .systemLibrary(
      name: "CYAML", path: "Sources/Products/CYAML", pkgConfig: "yaml-0.1",
      providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    module(
      "Installer", in: .products,
      imports: ["CYAML", "JSON", "Languages", "Patterns", "Platform", "Resources", "Text", "TextMate", "TreeSitter"]),
    module(
      "Limn", in: .products,
      imports: ["Editing", "Engine", "Languages", "Platform", "Resources", "Syntax", "Text", "Themes", "Tokens"]),
    .executableTarget(
      name: "Command",
      dependencies: [
        "Batch", "Configuration", "Engine", "Installer", "JSON", "Languages", "Lexer", "Pager", "Platform", "Rendering",
        "Replay", "Resources", "Scopes", "Server", "Syntax", "Text", "Themes", "Tokens", "TreeSitter",
      ], path: "Sources/Products/Command"),

    .target(
      name: "TestSupport",
      dependencies: [
        "Configuration", "Engine", "JSON", "JSONRPC", "LSP", "Languages", "Platform", "Replay", "Resources", "Server",
        "Syntax", "Text", "Tokens",
      ], path: "Tests/TestSupport"),
    .target(
      name: "FuzzTargets",
      dependencies: [
        "Engine", "JSON", "JSONRPC", "LSP", "Languages", "Lexer", "Pager", "Patterns", "Platform", "Replay",
        "Resources",
        "Scopes", "Syntax", "Text", "TextMate", "Themes", "Tokens",
      ], path: "Tests/Fuzz/Targets"),
    .testTarget(name: "BaseTests", dependencies: ["JSON", "LSP", "Patterns", "TestSupport", "Text", "Tokens"]),
    .testTarget(
      name: "LanguageTests",
      dependencies: [
        "Engine", "Installer", "JSON", "Languages", "Lexer", "Patterns", "Platform", "Resources", "Scopes", "Syntax",
        "TestSupport", "Text", "TextMate", "Tokens", "TreeSitter",
      ]),
    .testTarget(
      name: "SyntaxTests",
      dependencies: ["Languages", "Patterns", "Syntax", "TestSupport", "Text", "Tokens", "TreeSitter"]),
    .testTarget(
      name: "EngineTests",
      dependencies: ["Editing", "Engine", "JSON", "JSONRPC", "Languages", "Platform", "TestSupport", "Text"]),
    .testTarget(
      name: "OutputTests",
      dependencies: ["Rendering", "Resources", "Scopes", "TestSupport", "Text", "Themes", "Tokens"]),
    .testTarget(
      name: "ServerTests",
      dependencies: [
        "Configuration", "Engine", "JSON", "JSONRPC", "LSP", "Languages", "Lexer", "Platform", "Replay", "Resources",
        "Server", "TestSupport", "Text", "Tokens", "Upstream",
      ]),
    .testTarget(name: "PagerTests", dependencies: ["Pager", "Rendering", "TestSupport", "Text", "Themes", "Tokens"]),
    .testTarget(name: "LibraryTests", dependencies: ["Batch", "Limn", "TestSupport"]),
    .testTarget(
      name: "FuzzTests",
      dependencies: [
        "FuzzTargets", "JSON", "Languages", "Lexer", "Platform", "Resources", "Syntax", "TestSupport", "Themes",
      ]),
    .testTarget(name: "EndToEnd", dependencies: ["JSON", "JSONRPC", "Platform", "Replay", "TestSupport", "Text"]),
  ],
  swiftLanguageModes: [.v6]
)

// The fuzzer links only with libFuzzer, which `scripts/fuzz` asks for.
if Context.environment["LIMN_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzzer", dependencies: ["FuzzTargets"], path: "Tests/Fuzz/Fuzzer",
      linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=ts_query_new"])]))
}

// Release builds do not check for overlapping access, which costs a tenth of a tree walk. The tests' debug builds do.
for target in package.targets where target.type == .regular || target.type == .executable {
  target.swiftSettings = [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]
}

// SwiftPM rebuilds a target only when the interface of a direct dependency changes, though the target's code also holds
// the memory layout of indirect ones. After a field is added to a struct two modules down, an incremental build would
// read the wrong bytes. So the build also watches all that a target's imports import.
for (index, target) in package.targets.enumerated() {
  func names(_ target: Target) -> [String] {
    target.dependencies.compactMap { if case .byNameItem(let name, _) = $0 { name } else { nil } }
  }
  let indirect = package.targets[..<index].filter { names(target).contains($0.name) }.flatMap(names)
  target.dependencies = Set(names(target) + indirect).sorted().map { .byName(name: $0) }
}
