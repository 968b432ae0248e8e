import Patterns
import Resources
import Scopes
import TestSupport
import Testing
import Text
import TextMate
import Tokens

/// Grammars that are written in a test. The first is the language's own.
struct ToyGrammars: GrammarSource {
  var grammars: [PackedGrammar] = []
  var injected: [String: [String]] = [:]
  let budget = SearchBudget()

  /// Each text holds the members of a grammar's object, apart from its scope. The scopes are `a`, `b` and so on.
  init(_ members: String...) throws {
    for (scope, text) in zip("abcd", members) {
      let json = #"{"scopeName": "\#(scope)", \#(text)}"#
      grammars.append(try PackedGrammar(SourceFile(path: "\(scope).json", bytes: Array(json.utf8))))
    }
  }

  func textMateGrammar(_ scope: String) -> PackedGrammar? { grammars.first { $0.scopeName == scope } }

  func textMateInjections(into scope: String) -> [String] { injected[scope] ?? [] }

  var grammar: TextMateGrammar { TextMateGrammar(grammars[0], source: self, budget: budget) }

  /// Returns each stretch that has more than the root's scope, as `text=scopes`.
  func scan(_ source: String) -> [String] {
    let text = Rope(source)
    var offset = 0
    var state: Int32 = 0
    var tokens: [ScopedToken] = []
    grammar.makeScanner().scan(text, offset: &offset, state: &state, to: text.count, into: &tokens)
    return tokens.compactMap { token in
      let shown = text.string(in: token.range).filter { !$0.isNewline }
      let scopes = token.scopes.names.dropFirst()
      return shown.isEmpty || scopes.isEmpty ? nil : "\(shown)=\(scopes.joined(separator: " "))"
    }
  }
}

@Suite struct TextMateRuleTests {
  @Test func theLeftmostMatchWinsAndThenTheFirstRule() throws {
    let toy = try ToyGrammars(
      #""patterns": [{"match": "b", "name": "one"}, {"match": "ab", "name": "two"}, {"match": "abc", "name": "three"}]"#
    )
    #expect(toy.scan("abc b") == ["ab=two", "b=one"])
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func aRuleStaysOpenOverLinesOfAnyEnd(end: String) throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "<", "end": ">$", "name": "n", "contentName": "c", "captures": {"0": {"name": "p"}}}]
      """#)
    #expect(toy.scan("\u{FEFF}<x\(end)y>\(end)z") == ["<=n p", "x=n c", "y=n c", ">=n p"])
  }

  @Test func capturesNestAndAreScannedAgainUpToTheirEnds() throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"match": "(a(b))(x)?(cc)c", "captures": {"1": {"name": "outer"}, "2": {"name": "inner"},
        "3": {"name": "unused"}, "4": {"name": "again", "patterns": [{"match": "c$", "name": "last"}]}}}]
      """#)
    #expect(toy.scan("abccc") == ["a=outer", "b=outer inner", "c=again", "c=again last"])
  }

  @Test(arguments: ["a.c", "é.c"]) func capturedTextInAnEndIsNoPattern(mark: String) throws {
    let toy = try ToyGrammars(#""patterns": [{"begin": "<<(\\S+)", "end": "^\\1$", "contentName": "doc"}]"#)
    let lookalike = mark.replacing(".", with: "b")
    #expect(toy.scan("<<\(mark)\n\(lookalike)\n\(mark)\nz") == ["\(lookalike)=doc"])
  }

  @Test func namesTakeTheTextOfGroups() throws {
    let toy = try ToyGrammars(#""patterns": [{"match": "(\\.*\\w+)(!)?", "name": "x.${1:/downcase}$2 y.$1.$7"}]"#)
    #expect(toy.scan("..Ab") == ["..Ab=x.ab y.Ab.$7"])
  }

  @Test func aFailedWhileClosesAllThatIsOpenInside() throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "^>", "while": "(^|\\G)>", "name": "quote", "whileCaptures": {"0": {"name": "mark"}},
        "patterns": [{"begin": "\\(", "end": "\\)", "name": "round"}]}]
      """#)
    #expect(toy.scan(">(a\n>b\nc)") == [">=quote", "(a=quote round", ">=quote mark", "b=quote round"])
  }

  @Test(arguments: ["", "é"]) func searchStartMatchesOnlyRightAfterABegin(rest: String) throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "\\(\\n?", "end": "\\)", "patterns": [
        {"match": "\\Gx", "name": "first"}, {"match": "(?<=\\G.)y", "name": "second"}, {"include": "$self"}]}]
      """#)
    #expect(toy.scan("(xx) (()x) (zyy)\(rest)") == ["x=first", "y=second"])
    #expect(toy.scan("(\nxx\(rest))") == ["x=first"])
    #expect(toy.scan("( \nxx\(rest))") == [])
  }

  @Test func textStartMatchesOnTheFirstLineAlone() throws {
    #expect(try ToyGrammars(#""patterns": [{"match": "\\A#", "name": "bang"}]"#).scan("##\n#") == ["#=bang"])
  }

  @Test(arguments: [
    ("false", ["(a)=s"]), ("true", ["(a=s", "))=s twice", "b)=s"]), ("1", ["(a=s", "))=s twice", "b)=s"]),
  ])
  func theEndComesFirstUnlessItIsAppliedLast(flag: String, expected: [String]) throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "\\(", "end": "\\)", "name": "s", "applyEndPatternLast": \#(flag),
        "patterns": [{"match": "\\)\\)", "name": "twice"}]}]
      """#)
    #expect(toy.scan("(a))b)") == expected)
  }

  @Test func selfIsTheIncludedGrammarAndBaseTheLanguage() throws {
    let toy = try ToyGrammars(
      #""patterns": [{"match": "x", "name": "of.a"}, {"include": "b#groups"}]"#,
      #"""
      "patterns": [{"match": "x", "name": "of.b"}], "repository": {"groups": {"patterns": [
        {"begin": "\\(", "end": "\\)", "patterns": [{"include": "$self"}]},
        {"begin": "<", "end": ">", "patterns": [{"include": "$base"}]}]}}
      """#)
    #expect(toy.scan("(x) <x>") == ["x=of.b", "x=of.a"])
  }

  @Test func aRuleThatHoldsOnlyMissingThingsIsLeftOut() throws {
    let toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "<", "end": ">", "name": "fence", "patterns": [{"include": "nowhere"}]},
        {"match": "<", "name": "less"}]
      """#)
    #expect(toy.scan("<x>") == ["<=less"])
  }

  @Test func aCaptureSeesAnotherGrammarOnlyIfARuleIncludesItToo() throws {
    let capture = #"{"match": "`(.*)`", "captures": {"1": {"patterns": [{"include": "b"}]}}}"#
    let elsewhere = #"{"begin": "<", "end": ">", "patterns": [{"include": "b"}]}"#
    let other = #""patterns": [{"match": "x", "name": "of.b"}]"#
    #expect(try ToyGrammars(#""patterns": [\#(capture)]"#, other).scan("`x`") == [])
    #expect(try ToyGrammars(#""patterns": [\#(capture), \#(elsewhere)]"#, other).scan("`x`") == ["x=of.b"])
  }

  @Test func injectionsFollowTheirSelectorsAndPriorities() throws {
    var toy = try ToyGrammars(
      #"""
      "patterns": [{"begin": "'", "end": "'", "name": "string", "patterns": [{"match": "[xy]", "name": "own"}]}],
      "injections": {"L:string": {"match": "x", "name": "left"}, "string": {"match": "[yz]", "name": "usual"}}
      """#,
      #""injectionSelector": "a - string", "patterns": [{"match": "z", "name": "guest"}]"#)
    toy.injected = ["a": ["b"]]
    #expect(
      toy.scan("x z'xyz'") == ["z=guest", "'=string", "x=string left", "y=string own", "z=string usual", "'=string"])
  }

  @Test func aPropertyListIsReadAsJSONIs() throws {
    let plist = """
      <?xml version="1.0" encoding="UTF-8"?>
      <plist version="1.0"><dict><key>scopeName</key><string>a</string><key>patterns</key><array>
      <dict><key>match</key><string>&lt;\\w</string><key>name</key><string>tag</string></dict></array></dict></plist>
      """
    var toy = try ToyGrammars()
    toy.grammars = [try PackedGrammar(SourceFile(path: "a.tmLanguage", bytes: Array(plist.utf8)))]
    #expect(toy.scan("a <b") == ["<b=tag"])
  }

  /// A line with a character beyond ASCII goes to Oniguruma, and the same line without it to the translation.
  @Test(
    arguments: [
      (#"\h+"#, "xaf9 ", "af9"), (#"[a-z&&[^b]]+"#, "bacb", "ac"), (#"[[a-c][x]]+"#, "]ax", "ax"),
      (#"xa{,2}"#, "xaaa", "xaa"), (#"xa{1,2}+"#, "xaaaaa", "xaaaaa"), (#"a(?i)b|c"#, "C aC", "aC"),
      (#"(?<=ab|c)d"#, "d cd", "d"), (##"(?x) a \# b # c"##, "a#b", "a#b"), (#"\p{Upper}\p{^Upper}"#, "ABc", "Bc"),
      (#"(?<n>a)(b)\k<n>"#, "abb aba", "aba"), (#"(?<p>\((?:x|\g<p>)\))"#, "(((x)) ", "((x))"),
      (#"[\x{61}\u0062]+"#, "cab", "ab"), (#"[[:punct:]]"#, "a$,", ","), (#"a\Kb"#, "ab", "b"),
    ]) func bothEnginesReadOnigurumasDialect(pattern: String, text: String, expected: String) throws
  {
    let quoted = pattern.replacing("\\", with: "\\\\")
    let toy = try ToyGrammars(#""patterns": [{"match": "\#(quoted)", "name": "m"}]"#)
    #expect(toy.scan(text).first == "\(expected)=m")
    #expect(toy.scan(text + " 語").first == "\(expected)=m")
  }

  @Test(
    arguments: [
      ("string.quoted.double.x punctuation.definition.string.begin.x", "string"), ("keyword.operator.x", "operator"),
      ("string.quoted.x constant.character.escape.x", "string.escape"), ("string.quoted.x meta.embedded.x", "none"),
      ("comment.line.x keyword.control.x", "comment"), ("meta.function.x entity.name.function.x", "function"),
      ("unheard.of", "none"),
    ]) func scopesBecomeTokenNames(scopes: String, name: String) throws
  {
    let toy = try ToyGrammars(#""patterns": [{"match": "x", "name": "\#(scopes)"}]"#)
    var offset = 0
    var state: Int32 = 0
    var tokens: [Token] = []
    toy.grammar.makeScanner().scan(Rope("x"), offset: &offset, state: &state, to: 1, into: &tokens)
    #expect(tokens.kind(at: 0).name == name)
  }

  @Test func everyNameForAScopeIsInTheVocabulary() {
    #expect(Set(TextMateGrammar.tokenKinds.map(\.name)).subtracting(vocabulary) == ["none"])
  }
}
