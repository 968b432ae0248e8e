import Patterns
import Platform
import Resources
import Text

/// The `.gitignore` rules that hold in one folder.
struct IgnoreRules {
  private struct Rule {
    /// The absolute folder of the rule's file, with a slash at the end.
    let base: [UInt8]
    let pattern: Pattern
    let isException: Bool
    let needsFolder: Bool
  }

  private var rules: [Rule] = []

  /// Reads the rules of the folders above an absolute path, up to the root of its repository.
  init(above folder: String) {
    let chain = Array(sequence(first: folder) { $0 == "/" ? nil : Files.folder(of: $0) })
    guard let top = chain.firstIndex(where: { Files.exists($0 + "/.git") }) else { return }
    add(file: chain[top] + "/.git/info/exclude", base: chain[top])
    for parent in chain[...top].dropFirst().reversed() { enter(parent) }
  }

  mutating func enter(_ folder: String) { add(file: folder + "/.gitignore", base: folder) }

  /// The last rule that matches decides.
  func ignores(_ path: String, isFolder: Bool) -> Bool {
    let bytes = Array(path.utf8)
    let rule = rules.last { (isFolder || !$0.needsFolder) && $0.pattern.matches(bytes.dropFirst($0.base.count)) }
    return rule?.isException == false
  }

  private mutating func add(file: String, base: String) {
    guard Files.kind(of: file) == .file, let source = try? SourceFile(reading: file) else { return }
    for line in source.bytes.split(separator: .lineFeed) where line.first != UInt8(ascii: "#") {
      var glob = Self.withoutTrailingSpaces(line)
      let isException = glob.first == UInt8(ascii: "!")
      let needsFolder = glob.last == UInt8(ascii: "/")
      glob = glob.dropFirst(isException ? 1 : 0).dropLast(needsFolder ? 1 : 0)
      guard !glob.isEmpty, let expression = IgnoreGlob.expression(for: glob),
        let pattern = try? Pattern(expression, unicode: false)
      else { continue }
      let folder = Array((base == "/" ? base : base + "/").utf8)
      rules.append(Rule(base: folder, pattern: pattern, isException: isException, needsFolder: needsFolder))
    }
  }

  /// A space that a backslash escapes stays.
  private static func withoutTrailingSpaces(_ line: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    let spaces = line.reversed().prefix { $0 == .space }.count
    let backslashes = line.dropLast(spaces).reversed().prefix { $0 == UInt8(ascii: "\\") }.count
    return line.dropLast(max(0, spaces - backslashes % 2))
  }
}
