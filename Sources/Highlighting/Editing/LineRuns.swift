import Engine
import Patterns
import Text
import Tokens

/// Finds the folds that are made of lines and not of nodes: runs of comments, runs of imports, and marked regions.
/// It reads only tokens, so it serves every language.
struct LineRuns {
  private enum Role {
    case blank, comment, importing, regionStart, regionEnd, other
  }

  /// The first words of an import, after any `#` or `@`. The token name `keyword.import` alone would take in exports.
  private static let importWords: Set = [
    "import", "from", "include", "include_once", "use", "using", "require", "require_once", "require_relative", "open",
  ]
  /// Many TextMate grammars have no scope for imports, but call these words keywords.
  private static let importKeywords: Set = ["import", "use"]
  /// The words that can stand before an import's first.
  private static let modifiers: Set = [
    "pub", "global", "public", "internal", "@testable", "@preconcurrency", "@_exported",
  ]
  /// A line's role shows within this many bytes of its indentation.
  private static let headBytes = 96

  private let text: Rope
  private let tokens: [Token]
  /// For each line on which a block starts, the last line of the longest.
  private let blockEnds: [Int: Int]
  private let regionMark = try? Pattern(#"^(?:[^\w\s]{1,4}\s*)??(?:#\s*(?:pragma\s+)?|//)(?i:(end ?)?region)\b"#)
  /// Lua, Zig and CommonJS import by binding the result of a call.
  private let bindingImport = try? Pattern(#"^(?:local|const|let|var|pub) [^=]+=\s*(?:require|@import)\s*[("']"#)

  init(_ document: Document, blocks: [Fold]) {
    text = document.text
    document.publish(text.all)
    tokens = document.tokens(in: text.all)
    blockEnds = Dictionary(blocks.map { ($0.lines.lowerBound, $0.lines.upperBound) }, uniquingKeysWith: max)
  }

  func folds() -> [Fold] {
    let roles = roles()
    return (regions(roles) + comments(roles) + imports(roles)).filter { $0.lines.count > 1 }
  }

  private func regions(_ roles: [Role]) -> [Fold] {
    var starts: [Int] = []
    return roles.indices.compactMap { line in
      if roles[line] == .regionStart { starts.append(line) }
      guard roles[line] == .regionEnd, let start = starts.popLast() else { return nil }
      return Fold(lines: start...line, kind: .region)
    }
  }

  private func comments(_ roles: [Role]) -> [Fold] {
    roles.split { $0 != .comment }.map { Fold(lines: $0.startIndex...$0.endIndex - 1, kind: .comment) }
  }

  /// Blank lines and comments between imports do not end their run, and an import can take several lines.
  private func imports(_ roles: [Role]) -> [Fold] {
    var runs: [ClosedRange<Int>] = []
    var isInRun = false
    var line = 0
    while line < roles.count {
      if roles[line] == .importing {
        let first = isInRun ? runs.removeLast().lowerBound : line
        line = blockEnds[line] ?? line
        runs.append(first...line)
        isInRun = true
      } else if roles[line] != .blank, roles[line] != .comment {
        isInRun = false
      }
      line += 1
    }
    return runs.map { Fold(lines: $0, kind: .imports) }
  }

  private func roles() -> [Role] {
    let bytes = text.bytes(in: text.all)
    var families = TokenKindTable { $0.lineage.last ?? "" }
    var roles: [Role] = []
    var start = 0
    while start <= bytes.count {
      let end = bytes.lineEnd(in: start..<bytes.count)
      roles.append(role(of: bytes[start..<end], families: &families))
      start = end + (bytes[end...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1)
    }
    return roles
  }

  private func role(of line: ArraySlice<UInt8>, families: inout TokenKindTable<String>) -> Role {
    let body = line.drop(while: \.isWhiteSpace)
    guard let last = body.lastIndex(where: { !$0.isWhiteSpace }) else {
      // A blank line inside a block comment belongs to it.
      let isInside = [line.startIndex - 1, line.endIndex].allSatisfy { families[tokens.kind(at: $0)] == "comment" }
      return isInside ? .comment : .blank
    }
    let family = families[tokens.kind(at: body.startIndex)]
    let head = body.prefix(Self.headBytes).prefix { $0 < 0x80 }
    if family != "string", family != "markup", head.first?.isWordByte == false, let role = regionRole(of: Array(head)) {
      return role
    }
    if family == "comment" {
      // A link at a comment's end is a string.
      return ["comment", "string"].contains(families[tokens.kind(at: last)]) ? .comment : .other
    }
    return isImport(head, families: &families) ? .importing : .other
  }

  private func isImport(_ head: ArraySlice<UInt8>, families: inout TokenKindTable<String>) -> Bool {
    var rest = head
    let first = rest.prefix { $0 != .space }
    if Self.modifiers.contains(String(decoding: first, as: UTF8.self)) { rest = rest.dropFirst(first.count) }
    let bytes = rest.drop { "#@ ".utf8.contains($0) }.prefix(while: \.isWordByte)
    let word = String(decoding: bytes, as: UTF8.self)
    let kind = tokens.kind(at: bytes.startIndex)
    if kind.name == "keyword.import" { return Self.importWords.contains(word) }
    guard families[kind] == "keyword" else { return false }
    return Self.importKeywords.contains(word)
      || bindingImport?.firstMatch(in: Array(head), bounds: 0..<head.count, from: 0) != nil
  }

  private func regionRole(of head: [UInt8]) -> Role? {
    guard let regionMark, let match = regionMark.firstMatch(in: head, bounds: head.indices, from: 0) else { return nil }
    return regionMark.group(1, of: match) == nil ? .regionStart : .regionEnd
  }
}
