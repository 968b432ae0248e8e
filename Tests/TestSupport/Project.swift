import Languages
import Platform
import Resources
import Testing
import Text
import Tokens

package enum Project {
  package static let root = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))
  /// `scripts/test` names the release binary.
  package static let limn =
    ThisProcess.variable("LIMN_BINARY") ?? Files.folder(of: ThisProcess.executablePath) + "/limn"
  package static let grammars = Files.folder(of: Files.folder(of: ThisProcess.executablePath)) + "/lib/limn/grammars"
  package static let catalog = catalog(queries: nil)
  /// Multiplies the rounds of the property tests.
  package static let effort = ThisProcess.variable("LIMN_EFFORT").flatMap { Int($0) } ?? 1

  package static func catalog(queries: String?) -> Catalog {
    Catalog(.init(replacements: queries, grammars: [grammars]))
  }

  package static func language(_ name: String) throws -> Language { try #require(catalog.language(named: name)) }

  /// The files in a folder of the project. A folder that is missing or empty is an error, so that a parameterised test
  /// fails instead of running with fewer cases.
  package static func files(in folder: String) throws -> [String] {
    let names = try Files.list("\(root)/\(folder)")
    guard !names.isEmpty else { throw Problem("this folder has no test files", in: folder) }
    return names.map { "\(folder)/\($0)" }
  }

  package static func samples() throws -> [Sample] { try files(in: "Tests/Samples").flatMap(files).map(Sample.init) }
}

package struct Sample: CustomTestStringConvertible {
  package let relativePath: String

  package var path: String { "\(Project.root)/\(relativePath)" }
  package var testDescription: String { relativePath }

  /// The text without its annotations, and its language.
  package func load() throws -> (text: String, language: Language) {
    let text = Rope(validUTF8: try Files.read(path))
    let language = try #require(Project.catalog.detect(path: path, text: text))
    let annotated = Set(try Annotation.all(in: text).map(\.ownLine))
    let lines = (0..<text.lineCount).filter { !annotated.contains($0) }
    return (lines.map { text.string(in: text.start(ofLine: $0)..<text.start(ofLine: $0 + 1)) }.joined(), language)
  }
}

/// A folder that goes away with this object.
package final class Scratch {
  package let path = "\(Project.root)/.build/scratch/\(UInt64.random(in: 0 ... .max))"

  package init(_ files: [String: String] = [:]) throws {
    try Files.makeFolder(path)
    for (name, text) in files { try write(name, Array(text.utf8)) }
  }

  deinit { try? Files.remove(path) }

  @discardableResult
  package func write(_ name: String, _ bytes: [UInt8]) throws -> String {
    try Files.write(bytes, to: "\(path)/\(name)")
    return "\(path)/\(name)"
  }

  package func read(_ name: String) throws -> String {
    String(decoding: try Files.read("\(path)/\(name)"), as: UTF8.self)
  }

  /// The start of a command line that runs with this folder as the home and the working folder.
  package var environment: [String] {
    ["env", "-C", path, "-u", "XDG_CONFIG_HOME", "-u", "XDG_DATA_HOME", "-u", "NO_COLOR", "-u", "COLORFGBG"]
      + ["HOME=\(path)", "TERM=xterm-256color", "COLORTERM="]
  }

  /// Runs a shell command, in which `limn` is the binary under test.
  package func run(_ script: String) throws -> (status: Int32, output: String, errors: String) {
    let command = "PATH=\"$0:$PATH\"; { \(script)\n} 2>.errors"
    let (ending, output) = try ChildProcess.run(environment + ["bash", "-c", command, Files.folder(of: Project.limn)])
    let status: Int32 = if case .exited(let status) = ending { status } else { -1 }
    return (status, String(decoding: output, as: UTF8.self), try read(".errors"))
  }
}

extension [Token] {
  /// Each token as its text and its name.
  package func described(in text: Rope) -> [String] { map { "\(text.string(in: $0.range)) \($0.kind.name)" } }
}

extension Rope {
  /// The range of an occurrence of `part`, counted from 0.
  package func range(of part: String, _ occurrence: Int = 0) throws -> Range<Int> {
    let bytes = bytes(in: all)
    let start = try #require(bytes.indices.filter { bytes[$0...].starts(with: part.utf8) }.dropFirst(occurrence).first)
    return start..<start + part.utf8.count
  }
}
