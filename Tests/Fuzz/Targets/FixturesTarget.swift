import JSON
import Platform
import Replay
import Resources

/// The input is a fixture. It is not played.
struct FixturesTarget: FuzzTarget {
  static let name = "fixtures"
  static let dictionary = [
    #""request":"a","#, #""expect":"a","#, #""raw":"a","#, "[[", "]]", "{}", "1e19", "-0.0", #"\u"#,
  ]

  init(_ workspace: Workspace) {}

  /// The protocol's own fixtures.
  static func published() throws -> [Fixture] {
    let folder = Files.folder(of: #filePath) + "/../../../protocol/fixtures"
    return try Files.list(folder).map { try Fixture(SourceFile(reading: "\(folder)/\($0)")) }
  }

  /// The end of each conversation, as short inputs run faster.
  func seeds() throws -> [[UInt8]] {
    try Self.published().map { fixture in
      var json = fixture.json
      json["steps"] = .array(fixture.steps.suffix(2))
      return json.bytes
    }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    guard let fixture = try? Fixture(SourceFile(path: "fixture.json", bytes: input)) else { return false }
    let rewritten = try Fixture(SourceFile(path: "fixture.json", bytes: Array(fixture.text.utf8)))
    try check(rewritten.json.difference(from: fixture.json, at: "") == nil, "a fixture's text says what it said")
    for (step, next) in zip(fixture.steps, fixture.steps.dropFirst()) {
      try check(step.difference(from: next, at: "") == nil || step != next, "equal values have no difference")
    }
    return true
  }
}
