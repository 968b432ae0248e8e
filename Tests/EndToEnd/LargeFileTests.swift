import JSON
import TestSupport
import Testing

/// `limn highlight` colours one file in pieces, on several threads. Several files go to one thread each, whole.
@Suite struct LargeFileTests {
  private static let python = (0..<3000).map {
    "class A\($0):\n    '''Text\n\ndef no(): é\n'''\n\n    def f(self, a):\n        return a + \($0)\n\n"
  }.joined()
  private static let files = [
    "a.py": python, "crlf.py": "\u{FEFF}" + python.replacing("\n", with: "\r\n"), "empty.py": "",
    "a.lua": String(repeating: "local s = [[\n\nno\n]] -- c\nprint(s)\n", count: 9000) + "last()",
    "a.json": "[" + String(repeating: "{\"a\": 1},\n", count: 30_000) + "2]\n",
    // A thread that starts inside one of these long passages guesses the lexer's state wrongly.
    "long.py": String(repeating: "a = 1\n'''\n" + String(repeating: "\nb = 2\n", count: 9000) + "'''\n", count: 3)
      + python,
    "long.pl": String(
      repeating: "my $a;\n\n=pod\n" + String(repeating: "\nmy $b;\n", count: 5000) + "\n=cut\n", count: 4),
  ]

  @Test(arguments: ["a.py", "crlf.py", "a.lua", "a.json", "long.py", "long.pl"])
  func piecesAddUpToTheWhole(name: String) throws {
    let scratch = try Scratch(Self.files)
    let choices = [
      "--color always -n", "-f json", "--color always -n --lines 3:4,998:1003 --lines 3:6", "-f html --lines 2:40",
      "--color always --layers lexer --lines -7:", "--color always --layers lexer",
    ]
    for options in choices {
      let dropEmpty = "sed 's|^<pre[^>]*><code[^>]*></code></pre>||' | grep -av empty.py"
      let whole = "limn highlight \(options) --no-headers empty.py \(name) | \(dropEmpty)"
      let result = try scratch.run(
        "limn highlight \(options) -j 3 \(name) | grep -a '' >one; \(whole) | cmp - one; wc -c <one")
      #expect(result.errors == "" && Int(result.output.dropLast()) ?? 0 > 50, "\(options): \(result.output)")
    }
  }

  @Test func sectionsChangeNoColour() throws {
    let scratch = try Scratch(
      Self.files.merging([".config/limn/config.json": #"{"limits": {"sectionBytes": 0}}"#]) { $1 })
    let result = try scratch.run("cmp <(limn highlight -f json a.py) <(limn highlight -f json --no-config a.py)")
    #expect(result.status == 0 && result.errors == "")
  }

  /// The stray byte would be named on standard error if the middle of the file were read.
  @Test func firstLinesNeedOnlyBothEndsOfTheFile() throws {
    let scratch = try Scratch()
    let half = Array((Self.python + Self.python).utf8)
    try scratch.write("a", half + [0xE9] + half + Array("# vim: ft=python\n".utf8))
    let start = try scratch.run("limn highlight -f json --lines :1 a")
    #expect(start.output.contains(#""name":"keyword.type""#) && start.errors == "")
    #expect(try scratch.run("limn highlight --lines -1: a").errors.contains("pass --encoding"))
  }

  @Test func stringThatOutlastsTheStartOfTheFileIsReadToItsEnd() throws {
    let text = "def f(a):\n    g(a, '''\n" + String(repeating: "\ndef no(): pass\n", count: 40_000) + "''')\n"
    let result = try Scratch(["a.py": text]).run("limn highlight -f json --lines 2 a.py")
    #expect(result.output.contains(#""name":"variable.parameter""#))
  }

  @Test(arguments: [
    ("2 --lines 4:5", "2 4 5"), ("4-5,2,5:6", "2 4 5 6"), ("3:+2", "3 4 5"), ("3:-5", "1 2 3"), ("-2:", "8 9"),
    (":-7", "1 2"),
    ("-2", "1 2"), ("8-", "8 9"), ("5::1", "4 5 6"), ("4:5:1", "3 4 5 6"), ("-99:", "1 2 3 4 5 6 7 8 9"), (":-9", ""),
    ("9:9223372036854775807", "9"), ("12", ""),
  ])
  func linesTakeBatsForms(ranges: String, expected: String) throws {
    let scratch = try Scratch(["empty": ""])
    for others in ["", "--no-headers empty"] {
      let result = try scratch.run("seq 9 | limn highlight --lines \(ranges) \(others) - | xargs")
      #expect(result.output == expected + "\n" && result.errors == "")
    }
  }

  @Test(arguments: ["0", "5:4", "3:+", "a", "1:2:3:4", "-3:5", "1-2-3", "9223372036854775807:+1", ","])
  func wrongLinesAreNamed(range: String) throws {
    let result = try Scratch().run("seq 9 | limn highlight --lines '\(range)'")
    #expect(result.status == 2 && result.errors.contains("not '\(range)'"))
  }

  @Test(arguments: ["-", "--stream", "--no-headers empty -"])
  func textThatIsNotUTF8IsNamedOnce(arguments: String) throws {
    let result = try Scratch(["empty": ""]).run(#"printf 'caf\xe9\n\xe9\n' | limn highlight \#(arguments)"#)
    #expect(result.status == 0 && result.output == "café\né\n")
    #expect(
      result.errors == "limn: -: this is not UTF-8, and was read as Windows-1252. If that is wrong, pass --encoding\n")
  }

  @Test func pagingIsOptIn() throws {
    let scratch = try Scratch(["a.txt": "text\n"])
    func onTerminal(_ options: String) throws -> String {
      try scratch.run("LIMN_PAGER='sed s/^/paged:/' script -qec 'limn highlight \(options) a.txt' /dev/null </dev/null")
        .output
    }
    #expect(try onTerminal("") == "text\r\n" && onTerminal("--paging") == "paged:text\r\n")
  }
}
