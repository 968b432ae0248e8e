import Languages
import Patterns
import Syntax
import TestSupport
import Testing
import Text

@Suite struct QueryTests {
  private func mirror(_ text: String, _ language: String = "python", files: [String: String]) throws -> Mirror {
    let scratch = try Scratch(files)
    defer { withExtendedLifetime(scratch) {} }
    return Mirror(text, language, service: SyntaxService(Project.catalog(queries: scratch.path)))
  }

  private func captured(_ text: String, _ query: String) throws -> [String] {
    let mirror = try mirror(text, files: ["python/highlights.scm": query])
    #expect(mirror.notices == [])
    return mirror.tokens.described(in: mirror.text)
  }

  @Test(arguments: [
    ("TOP = low", #"#lua-match? @x "^%u+$""#, ["TOP"]), ("me + men", #"#any-of? @x "me" "us""#, ["me"]),
    ("me + men", #"#not-any-of? @x "me" "us""#, ["men"]), ("me + men", "#eq? @x men", ["men"]),
    ("é + e", #"#not-match? @x "^[a-z]$""#, ["é"]), ("abc + b + cd", #"#contains? @x "bc" "d""#, ["abc", "cd"]),
    ("f(a, [b])", "#has-parent? @x argument_list", ["a"]),
    ("f(a, [b])", "#has-ancestor? @x argument_list", ["a", "b"]),
    ("f(a, [b])", "#not-has-ancestor? @x list", ["f", "a"]), ("abcd", "#offset! @x 0 1 0 -1", ["bc"]),
  ]) func predicateOnOneNode(text: String, call: String, expected: [String]) throws {
    #expect(try captured(text, "((identifier) @x (\(call)))") == expected.map { $0 + " x" })
  }

  @Test(arguments: [("eq?", 0), ("any-eq?", 2), ("not-eq?", 0), ("any-not-eq?", 2), ("not-any-eq?", 0)])
  func predicateOnARepeatedCapture(predicate: String, count: Int) throws {
    #expect(
      try captured("# a\n# b\npass", "((comment)+ @x . (pass_statement) (#\(predicate) @x \"# a\"))").count == count)
  }

  @Test func twoCapturesCanBeCompared() throws {
    #expect(try captured("a = a\nb = c", "((assignment left: (_) @x right: (_) @_y) (#eq? @x @_y))") == ["a x"])
  }

  @Test(arguments: [
    ("^%a[%w_]*$", "a_1", true), ("^a-b", "aab", true), ("%f[%w]b", "ab", false), ("^%b()$", "(a(b))", true),
    ("^[^%s]+%.$", "a b.", false), ("a|b", "a", false), ("^(.)%1$", "xx", true), ("[]]", "]", true),
  ]) func luaPattern(pattern: String, text: String, matches: Bool) throws {
    #expect(try Pattern(lua: pattern).matches(Array(text.utf8)[...]) == matches)
  }

  @Test func precedenceIsPriorityThenInnerNodeThenLastPattern() throws {
    #expect(
      try captured("f(a)", "(identifier) @one (identifier) @two (call) @outer") == [
        "f two", "( outer", "a two", ") outer",
      ])
    #expect(try captured("a", "; precedence: first\n(identifier) @one (identifier) @two") == ["a one"])
    #expect(try captured("f(a)", "((call) @outer (#set! priority 101)) (identifier) @inner") == ["f(a) outer"])
  }

  @Test(arguments: ["local.", ""]) func localConditionsWithBothSpellings(prefix: String) throws {
    let files = [
      "python/highlights.scm": "((identifier) @global (#is-not? local)) ((identifier) @near (#is? local))",
      "python/locals.scm": "(lambda) @\(prefix)scope (lambda_parameters (identifier) @\(prefix)definition.var)",
    ]
    let mirror = try mirror("(lambda a: a + b)(a)", files: files)
    #expect(
      try [mirror.name(of: "a", 3), mirror.name(of: "b", 1), mirror.name(of: "a", 4)] == ["near", "global", "global"])
  }

  @Test func unknownPredicateSwitchesItsPatternOff() throws {
    let mirror = try mirror(
      "a + 1", files: ["python/highlights.scm": "(integer) @number\n\n((identifier) @x (#odd? @x))"])
    #expect(mirror.tokens.described(in: mirror.text) == ["1 number"])
    #expect(
      mirror.notices.count { $0.hasSuffix("highlights.scm:3: #odd? is unknown, so this pattern is switched off") } == 1)
  }

  @Test(arguments: [
    ("\n(identifer) @x", "highlights.scm:2: the grammar has no node 'identifer'. Did you mean 'identifier'?"),
    ("(call\n  fun: (_)) @x", "highlights.scm:2: the grammar has no field 'fun'"),
    ("(call", "highlights.scm:1: a ')' is missing"),
    (#"((call) @x (#match? @x "("))"#, "#match? has a bad pattern"), ("((call) (#eq? @y a))", "does not capture"),
    ("; inherits: lua", "queries inherit in a cycle: python → lua → python"),
  ]) func brokenQueryIsNamedAndLeavesTheLexer(query: String, message: String) throws {
    let scratch = try Scratch(["python/highlights.scm": query, "lua/highlights.scm": "; inherits: python"])
    let editor = try Editor("import os", "python", catalog: Project.catalog(queries: scratch.path))
    #expect(try editor.request("limn/settle")["layers"] == ["lexer"])
    #expect(try editor.name(of: "import") == "keyword.import")
    let notices = editor.notices()
    #expect(notices.count == 1 && notices[0].contains(message), "\(notices)")
  }

  @Test func optionalPatternMayNameAMissingNode() throws {
    #expect(try captured("a", "(identifier) @x\n; optional\n(no_such_node) @y") == ["a x"])
  }

  @Test func usersQueryCanExtendTheBuiltInOne() throws {
    let scratch = try Scratch(["python/highlights.scm": "; extends\n((identifier) @label (#eq? @label mine))"])
    let catalog = Catalog(.init(user: scratch.path, grammars: [Project.grammars]))
    let mirror = Mirror("lambda p: mine + p", "python", service: SyntaxService(catalog))
    #expect(try [mirror.name(of: "mine"), mirror.name(of: "p", 1)] == ["label", "variable.parameter"])
  }

  // MARK: Injections

  @Test func unclosedStringInOneFenceLeavesTheNextAlone() throws {
    let mirror = Mirror("```py\nx = '''open\n```\n\n```python\nreturn 1\n```\n", "markdown")
    #expect(try mirror.name(of: "return") == "keyword.return")
  }

  @Test func lineCommentAtTheStartOfAFenceEndsWithItsLine() throws {
    let mirror = Mirror("> ```js\n> // note\n> return 1\n> ```\n", "markdown")
    #expect(try [mirror.name(of: "// note"), mirror.name(of: "return")] == ["comment", "keyword.return"])
  }

  @Test func fencesLanguageWordDecides() throws {
    var mirror = Mirror("```c\n# x\n```\n", "markdown")
    try mirror.replace("c", with: "sh")
    #expect(try mirror.name(of: "# x") == "comment")
  }

  @Test func injectedLanguageWithNoGrammarGetsItsLexer() throws {
    #expect(try Mirror("```diff\n+added\n```\n", "markdown").name(of: "added") == "diff.plus")
  }

  @Test func combinedInjectionGoesWithItsLastRange() throws {
    var mirror = Mirror("<b <?php f(); ?> id='a'>", "php")
    #expect(try mirror.name(of: "id") == "tag.attribute")
    try mirror.replace("<b ", with: "")
    #expect(try mirror.name(of: "id") == "none")
    try mirror.replace(" id='a'>", with: "")
    #expect(mirror.tokens == Mirror("<?php f(); ?>", "php").tokens)
    try mirror.replace("f", with: "g")
    #expect(mirror.lastWork.parses == 1)
  }

  @Test func typingInTheFirstOfManyParagraphsParsesTwice() throws {
    var mirror = Mirror(String(repeating: "a *b*\n\n", count: 10_000), "markdown")
    for step in 0..<3 {
      mirror.apply([(1..<1, [0x78])])
      #expect(mirror.lastWork.parses == 2 && mirror.lastWork.treeEdits == (step == 0 ? 1 : 2))
      #expect(mirror.lastWork.nodesVisited < 100)
    }
  }

  @Test func languageThatInjectsItselfStopsAtTheLimit() throws {
    let files = [
      "python/highlights.scm": "(integer) @number",
      "python/injections.scm":
        "((module) @injection.content (#set! injection.self) (#set! injection.include-children))",
    ]
    let mirror = try mirror("1", files: files)
    #expect(mirror.tokens.described(in: mirror.text) == ["1 number"])
    #expect(mirror.lastWork.parses == 9 && mirror.notices.count { $0.contains("injectionDepth") } == 1)
  }
}
