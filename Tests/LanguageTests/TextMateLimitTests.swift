import Patterns
import Resources
import Testing
import TextMate

/// Tests that a bad rule, or a text that is bad for a rule, costs no more than that rule or that line.
@Suite struct TextMateLimitTests {
  private let good = #"{"match": "ok", "name": "good"}"#

  @Test(
    arguments: [
      (#"{"match": "(o", "name": "bad"}"#, "bad pattern"), (#"{"match": 7}"#, "match"),
      (#"{"begin": "o", "end": "k", "patterns": "none"}"#, "patterns"),
    ]) func aBadRuleIsNamedAndLeftOut(rule: String, cause: String) throws
  {
    let toy = try ToyGrammars(
      ##""patterns": [{"include": "#odd"}, \##(good)], "repository": {"odd": \##(rule)}"##)
    #expect(toy.scan("ok ok") == ["ok=good", "ok=good"])
    let notices = toy.budget.takeNotices()
    #expect(notices.count == 1 && notices[0].hasPrefix("a.json: repository.odd: ") && notices[0].contains(cause))
    #expect(toy.grammar.mistakes().count == 1)
  }

  @Test func aCheckFindsMistakesThatNoTextHasReached() throws {
    let toy = try ToyGrammars(
      ##""patterns": [{"begin": "(a)", "end": "\\1[", "patterns": [{"include": "#gone"}, \##(good)]}]"##)
    #expect(
      toy.grammar.mistakes().map(\.description) == [
        "a.json: patterns[0]: it includes '#gone', which the repository does not have",
        "a.json: patterns[0]: bad pattern: premature end of char-class",
      ])
  }

  @Test(arguments: ["", "é"]) func aLineThatBacktracksIsPlainAndLeavesRulesOpen(rest: String) throws {
    let toy = try ToyGrammars(
      #""patterns": [{"begin": "<", "end": ">", "name": "open", "patterns": [{"match": "(a|aa)+\\d"}, \#(good)]}]"#)
    let slow = "ok " + String(repeating: "a", count: 60) + ">" + rest
    #expect(toy.scan("<\n\(slow)\nok>") == ["<=open", "ok=open good", ">=open"])
    #expect(
      toy.budget.takeNotices() == [
        "a.json: patterns[0].patterns[0]: a line ran past the limit regexSteps here, and is plain."
      ])
  }

  @Test(
    arguments: [
      #"{"match": "(?=!)"}"#, #"{"begin": "(?=!)", "end": "(?=!)"}"#,
      #"{"begin": "(?=!)", "end": "$", "patterns": [{"include": "$self"}]}"#,
      #"{"match": "(!)", "captures": {"1": {"patterns": [{"include": "$self"}]}}}"#,
    ]) func aRuleThatMakesNoProgressEnds(rule: String) throws
  {
    #expect(try ToyGrammars(#""patterns": [\#(good), \#(rule)]"#).scan("ok !\nok").first == "ok=good")
  }

  /// Each of this pattern's few steps passes the whole line, so only the clock ends it.
  @Test func aLongLineThatIsSearchedOverAndOverIsPlain() throws {
    let toy = try ToyGrammars(#""patterns": [{"match": "\\w*.*.*;z"}, \#(good)]"#)
    #expect(toy.scan("ok z;" + String(repeating: "x ", count: 60_000) + "\nok") == ["ok=good"])
    #expect(toy.budget.takeNotices() == ["a.json: patterns[0]: a line ran out of time here, and is plain."])
  }

  @Test func includesMayFormACycle() throws {
    let toy = try ToyGrammars(
      #""patterns": [{"include": "$self"}, {"include": "b"}]"#, #""patterns": [{"include": "a"}, \#(good)]"#)
    #expect(toy.scan("ok") == ["ok=good"])
  }

  @Test func rulesStopOpeningAtTheDepthLimit() throws {
    let toy = try ToyGrammars(
      #""patterns": [{"begin": "\\(", "end": "\\)", "name": "p", "patterns": [{"include": "$self"}]}, \#(good)]"#)
    let last = try #require(toy.scan(String(repeating: "(\n", count: 1500) + "ok").last)
    #expect(last == "ok=" + String(repeating: "p ", count: 1000) + "good")
    #expect(toy.budget.takeNotices().map { $0.contains("more than 1000 rules are open") } == [true])
  }

  @Test(arguments: [0, 1]) func aLinePastTheLengthLimitIsPlain(excess: Int) throws {
    let toy = try ToyGrammars(#""patterns": [\#(good)]"#)
    let line = "ok" + String(repeating: " ", count: TextMateScanner.lineByteLimit - 2 + excess)
    #expect(toy.scan("ok\r\n\(line)\r\nok").count == 3 - excess)
    #expect(toy.budget.takeNotices().count == excess)
  }
}
