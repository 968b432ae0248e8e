import Patterns
import Testing

@Suite struct PatternTests {
  @Test(arguments: [
    (#"\d*|foo"#, "foo 1", [0..<3, 4..<5]), (#"(?<=(?1))(?(DEFINE)(\Ka))"#, "abc", [0..<1]),
    ("(*NO_JIT)b", String(repeating: "a", count: 2000) + "b", [2000..<2001]),
  ]) func allMatches(pattern: String, text: String, expected: [Range<Int>]) throws {
    #expect(try Pattern(pattern).allMatches(in: Array(text.utf8)) == expected)
  }

  @Test func subjectThatOverflowsTheStackOfMachineCodeStillMatches() throws {
    #expect(try Pattern("^(a|b)*$").matches(Array(repeating: UInt8(ascii: "a"), count: 5000)[...]))
  }
}
