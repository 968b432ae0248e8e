import JSON
import TestSupport
import Testing

/// The options of `limn highlight` and `limn themes` that make HTML fit a site.
@Suite struct SiteOutputTests {
  private func highlight(_ text: String, _ options: String) throws -> String {
    let result = try Scratch(["input": text]).run("limn highlight \(options) <input")
    try #require(result.status == 0, "\(result.errors)")
    return result.output
  }

  /// Returns each token as its class and its text.
  private func classes(_ text: String, _ language: String) throws -> [String] {
    let output = try highlight(text, "-f json --class-style pygments -l \(language)")
    let bytes = Array(text.utf8)
    return try #require(JSON.decode(JSON.self, from: Array(output.utf8))["tokens"]?.elements).map { token in
      let range = try #require(token["start"]?.integer)..<(try #require(token["end"]?.integer))
      return "\(token["name"]?.string ?? "") \(String(decoding: bytes[range], as: UTF8.self))"
    }
  }

  @Test func pygmentsClassesStandInPygmentsOwnFrame() throws {
    let html = try highlight("def f(): \"a\"\npass\n", "-f html -l python --class-style pygments --mark 2")
    #expect(html.hasPrefix(#"<div class="highlight"><pre><code data-language="python"><span class="k">def</span> "#))
    #expect(html.contains(#"<span class="nf">f</span>"#))
    #expect(html.hasSuffix("<span class=\"hll\"><span class=\"k\">pass</span>\n</span></code></pre></div>"))
  }

  @Test func textChoosesAmongTheClassesOfOneName() throws {
    let python = try classes(#"f("a\n's", 'b', 0xF, 1, 2.5) # c"#, "python").filter { !$0.hasPrefix("p ") }
    #expect(python == ["nf f", "s2 \"a", #"se \n"#, "s2 's\"", "s1 'b'", "mh 0xF", "mi 1", "mf 2.5", "c1 # c"])
    #expect(try classes("/* a */", "c") == ["cm /* a */"])
    #expect(try classes("x = f'a{b}'", "python").dropFirst(2) == ["s1 f'a", "si {", "n b", "si }", "s1 '"])
  }

  @Test func sessionHasPromptsAndOutput() throws {
    #expect(try classes(">>> 1\n2\n", "pycon") == ["gp >>> ", "mi 1", "go 2"])
    #expect(try classes("$ ls\na b\n", "console").filter { $0.hasPrefix("g") } == ["gp $ ", "go a b"])
  }

  @Test func bareSpansHaveNothingAroundThem() throws {
    #expect(try highlight("pass\n", "-f html -l py --classes --bare") == "<span class=\"l-keyword\">pass</span>\n")
    #expect(try Scratch().run("limn highlight -f html --bare --page </dev/null").status == 2)
  }

  @Test func numbersMarksAndRangesCountFromTheFirstLine() throws {
    let text = "a\nb\nc\n"
    #expect(try highlight(text, "-n --first-line 41 --lines 42: --mark 43") == "   42 │ b\n▶  43 │ c\n")
    #expect(try highlight(text, "-n --first-line 41 --stream").hasPrefix(" 41 │ a\n"))
    #expect(try Scratch().run("limn highlight --first-line \(Int.max) </dev/null").status == 2)
  }

  @Test(arguments: ["", "--classes", "--class-style pygments"]) func anchorPrefixStaysText(style: String) throws {
    let html = try highlight("a\n", "-f html -n --first-line 41 --anchor-prefix '\"b-' \(style)")
    #expect(html.contains(##"<a id="&quot;b-L41" href="#&quot;b-L41""##))
  }

  @Test(arguments: [
    ("--file-name a.rs", "rust"), ("--file-name a.rs -l go", "go"), ("--fallback go", "go"),
    ("--fallback go --file-name a.rs", "rust"), ("--fallback go --file-name a.nonesuch", "go"),
    ("--fallback go -l nonesuch", "go"), ("--fallback plaintext -l nonesuch --file-name a.rs", "plaintext"),
  ])
  func fileNameAndFallbackChooseTheLanguage(options: String, language: String) throws {
    #expect(try highlight("a\n", "-f json \(options)").contains("\"language\":\"\(language)\""))
  }

  @Test func fileNameIsTheTitleAndAnUnknownFallbackIsRefused() throws {
    #expect(try highlight("a\n", "-f html --page --file-name a.rs").contains("<title>a.rs</title>"))
    let result = try Scratch().run("limn highlight -l go --fallback pyton </dev/null")
    #expect(result.status == 2 && result.errors.contains("Did you mean 'python'?"))
  }

  @Test(arguments: [("limn", ".limn .l-keyword"), ("pygments", ".highlight .k")])
  func darkSelectorTakesThePlaceOfTheSystemsPreference(style: String, selector: String) throws {
    let scratch = try Scratch([
      "day.json": ##"{"format": 1, "styles": {"keyword": "#111111 bold"}}"##,
      "night.json": ##"{"format": 1, "styles": {"keyword": "#eeeeee"}}"##,
    ])
    let command = "limn themes --css --class-style \(style) -t day.json --dark-theme night.json --dark-selector"
    let sheet = try scratch.run("\(command) '.a, .b'").output
    #expect(sheet.contains("\n\(selector) { color:#111111; font-weight:bold }\n"))
    #expect(sheet.contains("\n:is(.a, .b) \(selector) { color:#eeeeee; font-weight:unset }\n"))
    #expect(!sheet.contains("light-dark"))
    #expect(try scratch.run("\(command) 'a{}'").status == 2)
  }
}
