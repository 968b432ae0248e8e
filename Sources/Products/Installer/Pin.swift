import Resources
import TreeSitter

/// A grammar's wheel on PyPI, fixed by version and hash.
package struct Pin: Sendable {
  /// The columns of `grammars/pins.tsv`. From the last on, each column has one hash.
  private enum Column: Int {
    case grammar, package, version, abi, method, firstHash
  }

  package let grammar: String
  package let package: String
  package let version: String
  /// The version of tree-sitter's ABI for which the grammar was generated.
  let abi: Int
  /// The function of the wheel's Python module that returns the grammar.
  let method: String
  /// The SHA-256 hashes of the wheel's builds for different systems.
  let hashes: [String]

  /// For each grammar, the newest pin that this runtime accepts, sorted by the grammars' names.
  package static let usable: [Pin] = {
    let lines = SourceFile(builtIn: "grammars/pins.tsv")?.text.split(separator: "\n") ?? []
    let accepted = lines.compactMap(Pin.init).filter { Runtime.abiVersions.contains($0.abi) }
    let pinsByGrammar = Dictionary(grouping: accepted, by: \.grammar)
    let newest = pinsByGrammar.values.compactMap { pins in pins.max { $0.abi < $1.abi } }
    return newest.sorted { $0.grammar < $1.grammar }
  }()

  /// Reads a line of the table. It returns nil for a line that is no pin, such as a comment.
  private init?(line: Substring) {
    let fields = line.split(separator: "\t").map(String.init)
    guard fields.count > Column.firstHash.rawValue, let abi = Int(fields[Column.abi.rawValue]) else { return nil }
    grammar = fields[Column.grammar.rawValue]
    package = fields[Column.package.rawValue]
    version = fields[Column.version.rawValue]
    self.abi = abi
    method = fields[Column.method.rawValue]
    hashes = Array(fields[Column.firstHash.rawValue...])
  }

  /// The name of the wheel's Python module, and of its folder.
  var module: String { package.split(separator: "-").joined(separator: "_") }

  /// The name under which the wheel's library is installed.
  var libraryName: String { "\(package)-\(version).so" }

  /// The pin as a line of a requirements file for pip.
  var requirement: String { "\(package)==\(version) " + hashes.map { "--hash=sha256:\($0)" }.joined(separator: " ") }
}
