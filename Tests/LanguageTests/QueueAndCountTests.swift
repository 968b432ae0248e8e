import Testing

@Suite struct QueueAndCountTests {
  private static let heredocs = #"""
    match /<<(\w+)/ queue body keep 1
    match /\(/ push inner
    match /\\\n/ join
    identifier
    state inner
      match /\)/ pop
      match /[0-9]/ number
      include main
    state body
      match /^{{kept}}$/ label pop
      match /\(/ push inner
      match /\w+/ string
    """#

  private static let counted = #"""
    match /@(\d+)(?:,(\d+))?/ push counted count 1 count 2
    state counted
      match /a/ string spend 1
      match /b/ number spend 2
    """#

  @Test(arguments: ["\n", "\r\n", "\r"]) func heredocsAreReadInTheirOrder(end: String) throws {
    let text = ["(<<A) <<B x", "B", "A", "A", "B", "y"].joined(separator: end)
    #expect(try lex(text, Self.heredocs) == ["x variable", "B string", "A label", "A string", "B label", "y variable"])
  }

  @Test func stateInWhichTheLineEndedGoesOn() throws {
    #expect(try lex("(<<A\n1\nA\n2) 3", Self.heredocs) == ["1 string", "A label", "2 number"])
  }

  @Test func heredocInsideAHeredocComesBeforeThoseThatWait() throws {
    #expect(try lex("<<A <<B\n(<<C)\nC\nA\nB\nx", Self.heredocs) == ["C label", "A label", "B label", "x variable"])
  }

  @Test func joinedLineKeepsHeredocsWaiting() throws {
    #expect(try lex("<<A \\\nx\ny\nA", Self.heredocs) == ["x variable", "y string", "A label"])
  }

  @Test func queueIsBounded() throws {
    let text = String(repeating: "<<A ", count: 20) + String(repeating: "\nA", count: 20)
    #expect(try lex(text, Self.heredocs).filter { $0 == "A label" }.count == 16)
  }

  @Test func countedStateEndsWhenAllIsSpent() throws {
    #expect(try lex("@2,2 a b a a", Self.counted) == ["a string", "b number", "a string"])
    #expect(try lex("@1 a a a", Self.counted) == ["a string", "a string"])
    #expect(try lex("@99999999999999999999 a a a", Self.counted).count == 3)
  }

  @Test func queuesAndCountsAreExactUnderEdits() throws {
    let heredocs = String(repeating: "(<<A) <<B \\\nx\na (<<C)\nC\nA\r\nb\nB\n", count: 10)
    try holdIncrementalEqualToFresh(heredocs, toyTokenizer("format 1\n" + Self.heredocs), rounds: 25)
    let counted = String(repeating: "@3,2 a\nb a\na a b\n", count: 10)
    try holdIncrementalEqualToFresh(counted, toyTokenizer("format 1\n" + Self.counted), rounds: 25)
  }
}
