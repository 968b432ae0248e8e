import Resources
import TreeSitter

/// A grammar's wheel on PyPI, fixed by version and hash.
package struct Pin: Sendable {
  package let grammar: String
  package let package: String
  package let version: String
  let abi: Int
  let method: String
  let hashes: [String]

  /// For each grammar, the newest pin that this runtime accepts.
  package static let usable: [Pin] = {
    let lines = SourceFile(builtIn: "grammars/pins.tsv")?.text.split(separator: "\n") ?? []
    let pins = lines.compactMap { line -> Pin? in
      let fields = line.split(separator: "\t").map(String.init)
      guard fields.count > 5, let abi = Int(fields[3]), Runtime.abiVersions.contains(abi) else { return nil }
      return Pin(
        grammar: fields[0], package: fields[1], version: fields[2], abi: abi, method: fields[4],
        hashes: Array(fields[5...]))
    }
    return Dictionary(grouping: pins, by: \.grammar).values.compactMap { $0.max { $0.abi < $1.abi } }
      .sorted { $0.grammar < $1.grammar }
  }()

  /// The name of the wheel's folder.
  var module: String { package.split(separator: "-").joined(separator: "_") }
  var requirement: String { "\(package)==\(version) " + hashes.map { "--hash=sha256:\($0)" }.joined(separator: " ") }
}
