import Languages
import Platform
import Resources

/// The places where an installed Helix or Neovim keeps its grammars and queries.
struct EditorFolder {
  /// Where a Helix runtime is, from itself, a configuration folder or an installation's prefix.
  private static let helixRuntimes = [
    "", "/runtime", "/libexec/helix/runtime", "/libexec/runtime", "/lib/helix/runtime", "/lib64/helix/runtime",
    "/share/helix/runtime",
  ]
  /// Where Neovim's `parser` and `queries` are, from a folder of its runtime path, its data folder or a prefix.
  /// An installation keeps the two apart, so the last places lead from either to the other.
  private static let neovimFolders = [
    "", "/site", "/runtime", "/lazy/nvim-treesitter", "/lib/nvim", "/lib64/nvim", "/share/nvim/runtime",
  ]
  private static let otherHalves = [
    "/lib/nvim": "/share/nvim/runtime", "/lib64/nvim": "/share/nvim/runtime", "/share/nvim/runtime": "/lib/nvim",
    "/share/nvim": "/lib/nvim",
  ]

  let editor: SourceEditor
  let path: String
  /// The folders that hold the folders of libraries and of queries. An earlier one comes first.
  let roots: [String]

  init(_ given: String) throws(Problem) {
    guard let path = Files.resolve(given), Files.isFolder(path) else { throw Problem("no such folder", in: given) }
    self.path = path
    func isRuntime(_ folder: String) -> Bool {
      ["grammars", "queries"].allSatisfy { Files.isFolder("\(folder)/\($0)") }
    }
    if let runtime = Self.helixRuntimes.map({ path + $0 }).first(where: isRuntime) {
      editor = .helix
      roots = [runtime]
      return
    }
    let otherHalf = Self.otherHalves.first { path.hasSuffix($0.key) }.map { path.dropLast($0.key.count) + $0.value }
    editor = .neovim
    roots = (Self.neovimFolders.map { path + $0 } + [otherHalf].compactMap { $0.map { String($0) } })
      .filter(Files.isFolder)
    guard !libraryNames.isEmpty, !queryFolderNames.isEmpty else {
      throw Problem(
        "this is neither a Helix runtime with grammars/ and queries/, nor a Neovim folder with parser/ and queries/",
        in: given)
    }
  }

  /// The kinds of query that limn takes. Neovim's indents and text objects are in a dialect that limn does not read.
  var queryKinds: [String] {
    (QueryKind.colours + (editor == .helix ? [.indents, .textobjects] : [])).map(\.rawValue)
  }

  var libraryNames: [String] {
    names(in: libraryFolder).filter { $0.hasSuffix(".so") }.map { String($0.dropLast(".so".count)) }
  }

  var queryFolderNames: [String] {
    names(in: "queries").filter { name in roots.contains { Files.isFolder("\($0)/queries/\(name)") } }
  }

  func libraryPath(of grammar: String) -> String? { files("\(libraryFolder)/\(grammar).so").first }

  /// Returns each version of a query, the one that counts most first.
  func queryPaths(_ kind: String, in folder: String) -> [String] {
    files("queries/\(folder)/\(kind).scm") + (editor == .neovim ? files("after/queries/\(folder)/\(kind).scm") : [])
  }

  /// Returns the regular files that the roots have at a path.
  func files(_ relativePath: String) -> [String] {
    roots.map { "\($0)/\(relativePath)" }.filter { Files.kind(of: $0) == .file }
  }

  private var libraryFolder: String { editor == .helix ? "grammars" : "parser" }

  private func names(in folder: String) -> [String] {
    Set(roots.flatMap { (try? Files.list("\($0)/\(folder)")) ?? [] }).filter { !$0.hasPrefix(".") }.sorted()
  }
}
