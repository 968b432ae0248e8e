import Pager
import TestSupport
import Testing

@Suite struct RepainterTests {
  private let removed = 52
  private let added = 22
  private let removedWord = 88
  private let addedWord = 28
  private let keyword = "38;5;183"
  private let comment = "3;38;5;103"
  private let string = "38;5;150"

  private func headers(_ name: String, _ old: String = "1111111", _ new: String = "2222222") -> String {
    "diff --git a/\(name) b/\(name)\nindex \(old)..\(new) 100644\n--- a/\(name)\n+++ b/\(name)\n"
  }

  @Test func sidesHaveSyntaxColoursOnTheirBackgrounds() throws {
    let screen = Screen(try repaint(headers("a.py") + "@@ -1,2 +1,2 @@\n if a:\n-  return 'old'\n+  raise Fault\n"))
    #expect(screen["if a"]?.code == keyword)
    #expect(screen["return"]?.ink == keyword && screen["'old'"]?.ink == string && screen["raise"]?.ink == keyword)
    #expect(screen.text(on: removed) == ["-  return 'old'"])
    #expect(screen.text(on: added) == ["+  raise Fault"])
  }

  @Test func eachSideIsLexedApart() throws {
    let screen = Screen(try repaint(headers("a.c") + "@@ -1,2 +1,2 @@\n-/* opened\n+if (a)\n return;\n"))
    #expect(screen["opened"]?.ink == comment && screen["if ("]?.ink == keyword && screen["return"]?.ink == keyword)
  }

  @Test func changedWordsAreMarkedInLinesThatAreAlike() throws {
    let hunk = "@@ -1,2 +1,3 @@\n-total = price * count\n-gone\n+import os\n+total = net cost * count + tax\n+new\n"
    let screen = Screen(try repaint(headers("a.py") + hunk))
    #expect(screen.text(on: removedWord) == ["price"])
    #expect(screen.text(on: addedWord) == ["net cost ", " + tax"])
  }

  @Test func changeOfLineEndsAloneIsMarked() throws {
    let screen = Screen(try repaint(headers("a.py") + "@@ -1,2 +1,2 @@\n same\r\n-a = 1\n+a = 1\r\n"))
    #expect(screen.text(on: addedWord) == ["\r"])
    #expect(screen["\r"]?.code == "")
  }

  @Test(arguments: ["1111111", "2222222"])
  func hunkInsideAStringIsRightWithEitherObject(id: String) throws {
    let text = "a = 1\ns = '''\nif\nfor \(id == "1111111" ? "old" : "new")\n'''\nwhile"
    let diff =
      headers("a.py") + "@@ -3,4 +3,4 @@\n if\n-for old\n+for new\n '''\n while\n\\ No newline at end of file\n"
    let screen = Screen(try repaint(diff, objects: KnownObjects([id: text])))
    #expect(screen["if\n"]?.ink == string && screen["for old"]?.ink == string && screen["for new"]?.ink == string)
    #expect(screen["while"]?.ink == keyword)
    #expect(Screen(try repaint(diff))["if\n"]?.ink == keyword)
  }

  @Test func objectWithOtherLinesIsNotUsed() throws {
    let objects = KnownObjects(["2222222": "'''\nsomething else\n"])
    let screen = Screen(try repaint(headers("a.py") + "@@ -2 +2 @@\n-if a\n+if b\n", objects: objects))
    #expect(screen["if b"]?.ink == keyword)
  }

  @Test func scriptIsKnownByTheFirstLineOfItsObject() throws {
    let objects = KnownObjects(["2222222": "#!/usr/bin/env python3\n\nimport b\n"])
    let screen = Screen(try repaint(headers("run") + "@@ -3 +3 @@\n-import a\n+import b\n", objects: objects))
    #expect(screen["import a"]?.ink == keyword)
  }

  @Test func onlyIDsAreLookedUp() throws {
    let objects = KnownObjects()
    _ = try repaint(headers("a.py", "HEAD:secret", "0000000") + "@@ -2 +2 @@\n-a\n+b\n", objects: objects)
    #expect(objects.asked == [])
  }

  /// The first diff of a log needs the file from git. The later ones must colour as if they had it, too.
  @Test(arguments: 0..<20)
  func logReadsEachFileOnce(seed: Int) throws {
    var random = Random(seed: seed)
    let choices = ["/* open", "close */", "int a;", "return \"s\";", "", "#if 0", "#endif", "// é"]
    var lines = (0..<30).map { _ in random.pick(choices) }
    let objects = KnownObjects(["1000000": lines.map { $0 + "\n" }.joined()])
    var diffs: [String] = []
    for version in 1_000_000..<1_000_008 {
      var hunks = ""
      var next: [String] = []
      var index = 0
      while index < lines.count {
        let old = Array(lines[index...].prefix(1 + random.below(4)))
        let new = random.oneIn(3) ? (0..<random.below(4)).map { _ in random.pick(choices) } : old
        if new != old {
          hunks += "@@ -\(index + 1),\(old.count) +\(next.count + (new.isEmpty ? 0 : 1)),\(new.count) @@\n"
          hunks += old.map { "-\($0)\n" }.joined() + new.map { "+\($0)\n" }.joined()
        }
        next += new
        index += old.count
      }
      guard !hunks.isEmpty else { break }
      lines = next
      objects.texts["\(version + 1)"] = lines.map { $0 + "\n" }.joined()
      diffs.append(headers("a.c", "\(version)", "\(version + 1)") + hunks)
    }
    for log in [diffs, diffs.reversed()] {
      let counted = KnownObjects(objects.texts)
      let whole = try repaint(log.joined(), objects: counted, partBytes: random.pick([1, 1000]))
      #expect(counted.asked.count == 1)
      let apart = try log.map { try repaint($0, objects: objects) }.joined()
      #expect(Screen(whole).cells.map(\.ink) == Screen(apart).cells.map(\.ink))
    }
  }

  @Test func longHunkKeepsItsStateBetweenParts() throws {
    let diff = "--- /dev/null\n+++ b/a.c\n@@ -0,0 +1,3 @@\n+/*\n+return\n+*/ if\n"
    let screen = Screen(try repaint(diff, partBytes: 1))
    #expect(screen["return"]?.ink == comment && screen["if"]?.ink == keyword)
  }

  @Test func countsTellHeadersFromLines() throws {
    let diff = "--- a.sql\t2020-01-01\n+++ a.sql\t2020-01-02\n@@ -1 +1 @@\n--- x\n+++ y\n--- b.py\n+++ b.py\n"
    let screen = Screen(try repaint(diff + "@@ -1 +0,0 @@\n-if\n-- \n2.39\n"))
    #expect(screen.text(on: removed, removedWord) == ["--- x", "-if"])
    #expect(screen["--- b.py"]?.code == "1" && screen["if"]?.ink == keyword)
  }

  @Test func mergeHasAMarkForEachParent() throws {
    let headers = "diff --cc a.py\nindex 1111111,3333333..2222222\n--- a/a.py\n+++ b/a.py\n"
    let screen = Screen(try repaint(headers + "@@@ -1,2 -1,3 +1,3 @@@\n  if\n- one\n -two\n+ for\n++while\n+after\n"))
    #expect(screen.text(on: removed) == ["- one", " -two"])
    #expect(screen.text(on: added) == ["+ for", "++while"])
    #expect(screen["while"]?.ink == keyword)
  }

  @Test func graphKeepsItsColours() throws {
    let lines = (headers("a.py") + "@@ -1 +1 @@\n-if\n+for\n").split(separator: "\n")
    let screen = Screen(try repaint(lines.map { "\u{1B}[35m|\u{1B}[m \($0)\n" }.joined() + "* commit 12\n"))
    #expect(screen.text(on: removed, added) == ["-if", "+for"])
    #expect(screen.cells.filter { $0.scalar == "|" }.allSatisfy { $0.code == "35" })
    #expect(screen["for"]?.ink == keyword)
  }

  @Test func inputColoursThatSayMoreAreKept() throws {
    let hunk =
      "@@ -1,2 +1,2 @@\n\u{1B}[1;35m-moved\u{1B}[m\n\u{1B}[32m+a\u{1B}[m\u{1B}[41m\t\u{1B}[m\n b \u{1B}[31mword\u{1B}[m\n"
    let screen = Screen(try repaint("\u{1B}[33mcommit 12\u{1B}[m\n" + headers("a.py") + hunk))
    #expect(screen["commit"]?.code == "33" && screen["-moved"]?.ink == "35" && screen["word"]?.code == "31")
    #expect(screen["\t"]?.code.hasSuffix(";41") == true)
  }

  @Test func sixteenColoursGiveRedAndGreenLines() throws {
    let screen = Screen(try repaint(headers("a.py") + "@@ -1 +1 @@\n-return a\n+return b\n", depth: .sixteen))
    #expect(screen["return a"]?.code == "31" && screen["return b"]?.code == "32" && screen["b\n"]?.code == "7;32")
  }

  @Test(arguments: [
    ("1;38;5;208", "1;38;5;208"), ("38;2;1;2;3;4", "4;38;2;1;2;3"), ("48:2::1:2:3", "48;2;1;2;3"),
    ("38:5:9;4:3", "4;38;5;9"),
    ("91;102", "91;102"), ("1;2;22;3", "3"), ("31;41;39", "41"), ("5;8;58;5;1;99999", ""), ("31;;1", "1"), ("38;5", ""),
  ])
  func colourCodesAreReadAsATerminalDoes(given: String, expected: String) throws {
    let screen = Screen(try repaint("\u{1B}[\(given)ma\nb\n"))
    #expect(screen["a"]?.code == expected && screen["b"]?.code == expected && screen["\n"]?.code == "")
  }

  @Test func overstrikesBecomeBoldAndUnderlined() throws {
    let input = "N\u{8}N_\u{8}_é\u{8}é _\u{8}f_\u{8}_ _\u{8}x\u{8}x 名\u{8}\u{8}名 +\u{8}o a\u{8}b\u{8}\n"
    #expect(try repaint(input, depth: nil) == "N_é f_ x 名 o a␈b␈\n")
    let looks = Screen(try repaint(input)).cells.prefix(8).map { $0.code.replacing(/;?38;5;\d+/, with: "") }
    #expect(looks == ["1", "1", "1", "", "4", "4", "", "1;4"])
  }

  @Test func otherEscapeSequencesNeverComeOut() throws {
    let link = "\u{1B}]8;;https://example.org\u{1B}\\link\u{1B}]8;;\u{7}"
    let input = "\u{1B}[2J\u{1B}]0;title\u{7}\u{9B}1m\u{1B}[K\(link)\rover\u{1B}\n"
    #expect(try repaint(input, depth: nil) == "␛[2J␛]0;title␇<U+009B>1mlink␍over␛\n")
    let content = try repaint("@@ -0,0 +1 @@\n+a\u{8}a\u{1B}]8;;x\u{7}\n", depth: nil)
    #expect(content == "@@ -0,0 +1 @@\n+a␈a␛]8;;x␇\n")
  }

  @Test(arguments: 0..<200)
  func removingColoursGivesTheInputWithoutItsColours(seed: Int) throws {
    var random = Random(seed: seed)
    let starts = [
      headers(random.pick(["a.py", "b.c", "c.md", "d.pl", "e"])) + "@@ -1,3 +1,4 @@", "@@ -2,2 +2 @@",
      "@@@ -1,2 -1 +1,2 @@@",
      "-", "-", "+", "+", " ", " ", "", "\\ ", "| ", "commit ", "--- ", "Binary files ", "rename to ",
    ]
    let words = ["if", " ", "\t", "'", "/*", "*/", "\"\"\"", "x", "é", "😀", "(", "1"]
    let colours = ["\u{1B}[m", "\u{1B}[31m", "\u{1B}[1;32m", "\u{1B}[41m", "\u{1B}[38;2;1;2;3m"]
    var input = ""
    for _ in 0..<40 {
      input += (random.oneIn(3) ? random.pick(colours) : "") + random.pick(starts)
      for _ in 0..<random.below(6) { input += random.oneIn(6) ? random.pick(colours) : random.pick(words) }
      input += random.oneIn(8) ? "\r\n" : "\n"
    }
    input += random.pick(["", "+last"])
    let output = try repaint(input, depth: random.pick([.sixteen, .trueColor]), partBytes: random.pick([1, 30, 1000]))
    #expect(Screen(output).text == Screen(input).text)
    #expect(Screen(output).cells.allSatisfy { $0.scalar != "\n" || $0.code.isEmpty })
    #expect(try Array(repaint(input, depth: nil).unicodeScalars) == Screen(input).text)
  }
}
