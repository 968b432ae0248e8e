import Languages
import Pager
import Patterns
import Text
import Themes

/// The input is what git, diff or man wrote. After a NUL can follow the text that git has for every object.
struct DiffsTarget: FuzzTarget {
  private final class OneBlob: ObjectSource {
    private let content: [UInt8]?

    init(_ content: [UInt8]?) { self.content = content }

    func blob(_ id: String) -> [UInt8]? { content }
  }

  static let name = "diffs"
  static let dictionary = [
    "diff --git a/a.c b/a.c\n", "diff --cc ", "index 1234..abcd", "--- ", "+++ ", "@@ -1,2 +1,2 @@\n",
    "@@@ -1 -1 +1 @@@\n",
    "\\ No newline", "| ", "/dev/null", "\u{1B}[m", "\u{1B}[38;5;1m", "\u{1B}[48:2::1:2:3m", "\u{1B}]8;;", "\u{8}",
    "\r\n", "9223372036854775807",
  ]
  /// With parts this small, short inputs reach the code for long hunks.
  private static let partBytes = 24

  private let languages: DiffLanguages
  private let theme: Theme
  private let colourCode: Pattern

  init(_ workspace: Workspace) throws {
    languages = DiffLanguages(catalog: Catalog(.init(grammars: [])))
    theme = try Theme("dark", folder: nil)
    colourCode = try Pattern(#"\e\[[0-9;]+m"#)
  }

  func seeds() -> [[UInt8]] {
    let headers = "diff --git a/a.c b/a.c\nindex 1234..abcd 100644\n--- a/a.c\n+++ b/a.c\n"
    return [
      headers + "@@ -2,2 +2,2 @@\n-int a; */\n+int é; */\n f(1);\n\\ No newline at end of file\n\0/*\nint é; */\nf(1);",
      "| diff --cc a.py\n| --- a/a.py\n| +++ b/a.py\n| @@@ -1 -1 +1,1 @@@\n| - a = 1\n|  -a = 2\n| ++a = 3\r\n",
      "\u{1B}[1m--- a.js\u{1B}[m\n+++ a.js\n@@ -0,0 +1 @@\n\u{1B}[32m+x\u{1B}[41m \u{1B}[m\nN\u{8}N _\u{8}a\n",
    ].map { Array($0.utf8) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.split(separator: 0, maxSplits: 1, omittingEmptySubsequences: false).map(Array.init)
    let objects = OneBlob(parts.dropFirst().first)
    var coloured = Repainter(
      languages: languages, objects: objects, theme: theme, depth: .trueColor, partBytes: Self.partBytes)
    var plain = Repainter(languages: languages, objects: objects, theme: theme, depth: nil)
    let output = coloured.repaint(parts[0]) + coloured.finish()
    let text = plain.repaint(parts[0]) + plain.finish()

    try check(String(validating: output, as: UTF8.self) != nil, "the output is valid UTF-8")
    try check(withoutColours(output) == text, "colours change no text")
    let allowedControls = Array("\t\r\n".utf8)
    try check(text.allSatisfy { $0 >= .space || allowedControls.contains($0) }, "no other escape sequence comes out")
    try check(text.count { $0 == .lineFeed } <= parts[0].count { $0 == .lineFeed }, "no line is added")
    return output != text
  }

  private func withoutColours(_ bytes: [UInt8]) -> [UInt8] {
    var result: [UInt8] = []
    var start = 0
    while let match = colourCode.firstMatch(in: bytes, bounds: bytes.indices, from: start, isCut: false) {
      result += bytes[start..<match.range.lowerBound]
      start = match.range.upperBound
    }
    return result + bytes[start...]
  }
}
