import Patterns

/// The input is a Lua pattern, and a subject.
struct LuaPatternsTarget: FuzzTarget {
  static let name = "lua-patterns"
  static let dictionary = ["%b()", "%f[", "%1", "[^", "%a", "%S", "%]", "()", ".-", "a-z"]

  private static let subjectLimit = 64

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    ["^[A-Z][%u%d_]*$", "%f[%w]%a+%f[^%w]", "^(%b())%s-(.)%2?", "[]%-é]+%.", "^/[*][*][^*].*[*]/$"]
      .map { .init(parts: [$0, "(A_1 (é)) xx."]) }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    let parts = input.parts(2)
    let subject = parts[1].prefix(Self.subjectLimit)

    let text = String(decoding: subject, as: UTF8.self)
    let quoted = text.utf8.flatMap { "^$()%.[]*+-?".utf8.contains($0) ? [UInt8(ascii: "%"), $0] : [$0] }
    let literal = try Pattern(lua: "^" + String(decoding: quoted, as: UTF8.self) + "$")
    let bytes = ArraySlice(text.utf8)
    try check(literal.matches(bytes) && !literal.matches(bytes + [0x0A]), "a quoted text matches just itself")

    guard let pattern = try? Pattern(lua: String(decoding: parts[0], as: UTF8.self)) else { return false }
    _ = pattern.matches(subject)
    return true
  }
}
