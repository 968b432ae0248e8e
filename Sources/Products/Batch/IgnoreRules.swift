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
      var glob = String(decoding: line, as: UTF8.self).unicodeScalars[...]
      while glob.last == " ", glob.dropLast().last != "\\" { glob.removeLast() }
      let isException = glob.first == "!"
      let needsFolder = glob.last == "/"
      glob = glob.dropFirst(isException ? 1 : 0).dropLast(needsFolder ? 1 : 0)
      guard !glob.isEmpty, let pattern = try? Pattern(Self.expression(for: glob)) else { continue }
      let folder = Array((base == "/" ? base : base + "/").utf8)
      rules.append(Rule(base: folder, pattern: pattern, isException: isException, needsFolder: needsFolder))
    }
  }

  /// Translates a glob into a pattern for paths that count from the rule's folder.
  private static func expression(for glob: Substring.UnicodeScalarView) -> String {
    // Without a slash, a rule holds at any depth.
    var result = glob.contains("/") ? "(?s)^" : "(?s)(?:^|/)"
    var rest = glob.dropFirst(glob.first == "/" ? 1 : 0)
    var startsName = true
    while let scalar = rest.popFirst() {
      switch scalar {
      case "*" where startsName && rest.starts(with: ["*", "/"]):
        result += "(?:.*/)?"
        rest = rest.dropFirst(2)
        continue
      case "*" where startsName && rest.elementsEqual(["*"]):
        result += ".+"
        rest = rest.dropFirst()
      case "*": result += "[^/]*"
      case "?": result += "[^/]"
      case "[":
        let isNegated = rest.first == "!" || rest.first == "^"
        let members = rest.dropFirst(isNegated ? 1 : 0)
        let length = 1 + members.dropFirst().prefix { $0 != "]" }.count
        result += "(?!/)[\(isNegated ? "^" : "")\(String(String.UnicodeScalarView(members.prefix(length + 1))))"
        rest = members.dropFirst(length + 1)
      case "\\": result += rest.popFirst().map { Pattern.escape(String($0)) } ?? ""
      default: result += Pattern.escape(String(scalar))
      }
      startsName = scalar == "/"
    }
    return result + #"\z"#
  }
}
