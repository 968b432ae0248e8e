import Syntax
import TestSupport
import Testing
import Text

@Suite struct DialectTests {
  /// Returns the strings of a Python text that a call picks, and the notices. The call is about `@string`.
  private func picked(_ call: String, _ arguments: [String], among words: [String], header: String) throws
    -> (words: [String], notices: [String])
  {
    let quoted = arguments.map(\.debugDescription).joined(separator: " ")
    let query = "\(header)\n((string_content) @string (#\(call) @string \(quoted)))"
    let scratch = try Scratch(["python/highlights.scm": query])
    defer { withExtendedLifetime(scratch) {} }
    let text = words.map { "r'\($0)'\n" }.joined()
    let mirror = Mirror(text, "python", service: SyntaxService(Project.catalog(queries: scratch.path)))
    return (mirror.tokens.filter { $0.kind != .unknown }.map { mirror.text.string(in: $0.range) }, mirror.notices)
  }

  /// Each regex matches the first text and not the second, as it does in Neovim 0.12.
  @Test(arguments: [
    ("<word>", "a word", "sword"), (#"^\a+$"#, "aB", "a1"), ("^%(a|b)c$", "bc", "c"), ("^a.{-}b$", "axb", "axc"),
    ("^a{-2,3}$", "aa", "a"), ("^a{,2}$", "aa", "aaa"), ("^ab=$", "a", "ab="), (#"^a\=b$"#, "a=b", "b"),
    (#"^\u\l\d\x\h$"#, "Aa1f_", "aa1f_"), (#"\c^null$"#, "NULL", "nil"), ("^(ab)@!", "ac", "ab"),
    ("(a)@<=b", "ab", "cb"), (#"^[\w]$"#, "w", "a"), ("^[[:upper:]_]+$", "A_", "a"), (#"^(.)\1$"#, "aa", "ab"),
    (#"\m^a+\(b\|c\)$"#, "a+c", "aac"), (#"^a\zsb"#, "ab", "b"), (#"^\<a\>$"#, "<a>", "a"),
  ]) func vimRegex(regex: String, matching: String, other: String) throws {
    let result = try picked("match?", [regex], among: [matching, other], header: "; dialect: neovim")
    #expect(result.words == [matching] && result.notices == [])
  }

  @Test(arguments: [
    ("a%[bc]", "%["), ("a&b", "&"), (#"\k+"#, #"\k"#), (#"\_s"#, #"\_s"#), (#"\Va"#, #"\V"#), ("@=", "@="),
  ])
  func aVimRegexWithNoTranslationIsRefusedByName(regex: String, part: String) throws {
    let notices = try picked("match?", [regex], among: ["a"], header: "; dialect: neovim").notices
    #expect(notices.count == 1 && notices[0].hasSuffix("Vim's '\(part)' is not supported"))
  }

  @Test(arguments: [
    (#"^\a+$"#, "ab", nil), ("^a.{-}b$", "ab", nil), (#"\v<ab>"#, "ab", nil), (#"^(?<x>a)[%(]?b$"#, "ab", nil),
    (#"^\<ab>$"#, "<ab>", nil), ("^<ab>$", "<ab>", "<…>"), ("^%(ab|c)$", "%ab", "%("),
  ]) func withNoDialectOnlyWhatCannotBePCREIsVims(regex: String, expected: String, doubt: String?) throws {
    let words = ["ab", "<ab>", "%ab"].filter { $0 == expected || !regex.hasPrefix(#"\v"#) }
    let result = try picked("match?", [regex], among: words, header: "")
    #expect(result.words == [expected])
    #expect(result.notices.map { $0.contains("takes '\(doubt ?? "")' literally") } == (doubt == nil ? [] : [true]))
    #expect(try picked("match?", [regex], among: words, header: "; dialect: limn").notices == [])
  }

  @Test(arguments: [
    ("contains?", "neovim", ["b.a"]), ("not-contains?", "neovim", ["a", "c"]),
    ("any-contains?", "neovim", ["a", "b.a"]),
    ("contains?", "limn", ["a", "b.a"]),
  ]) func containsWantsAllStringsInNeovim(call: String, dialect: String, expected: [String]) throws {
    #expect(try picked(call, ["a", "."], among: ["a", "b.a", "c"], header: "; dialect: \(dialect)").words == expected)
  }
}
