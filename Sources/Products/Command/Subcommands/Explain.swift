import Engine
import Languages
import Lexer
import Resources
import Scopes
import Syntax
import Text
import Tokens

extension Subcommand {
  static let explain = Subcommand(
    name: "explain", operands: "FILE:LINE:COLUMN", summary: "Say which layer, pattern and node coloured a position",
    details: "Lines and columns count from 1, and columns count characters.",
    options: [Environment.languageOption] + Environment.options,
    examples: [("limn explain main.py:12:5", "Why the name at line 12, column 5 has its colour")]
  ) { arguments in
    let (path, position) = try place(from: arguments.operands)
    let environment = try Environment(arguments)
    let (text, language) = try environment.source(at: path)
    let offset = text.locate(position, .utf32).offset
    let line = text.start(ofLine: position.line)..<text.end(ofLine: position.line)
    guard offset < line.upperBound else {
      throw Problem("there is no column \(position.character + 1)", in: path, line: position.line + 1)
    }

    let highlighter = environment.batchHighlighter()
    let result = highlighter.analyse(
      text, language: language, name: path, questions: [.explanation(at: offset)])
    highlighter.takeNotices().forEach(complain)
    let token = result.tokens.first { $0.range.contains(offset) }
    let lexed = highlighter.tokenizer(for: language)?.tokens(of: text).kind(at: offset) ?? .plain
    var rows = [
      ["text", text.string(in: token?.range.clamped(to: line) ?? text.scalars(covering: offset..<offset + 1))],
      ["token", token?.kind.name ?? "none"],
      ["layer", (result.parsed?.kind(at: offset) ?? .unknown) == .unknown ? "lexer" : "syntax"],
      ["lexer", "\(lexed.name), from \(language.paths.joined(separator: " and "))"],
    ]
    if let scoped = highlighter.scopedTokens(of: text, language: language)?.first(where: { $0.range.contains(offset) })
    {
      rows.append(["scopes", scoped.scopes.names.joined(separator: " ")])
    }
    let trees = if case .explanation(let trees) = result.answers.first { trees } else { [TreeExplanation]() }
    for tree in trees {
      rows.append(["language", tree.language])
      switch tree.source {
      case .nothing: rows.append(["  pattern", "none"])
      case .locals: rows.append(["  pattern", "none; it has the colour of its definition"])
      case .pattern(let origin): rows.append(["  pattern", origin])
      }
      rows.append(["  nodes", tree.nodes.isEmpty ? "none; it has only its lexer" : tree.nodes.joined(separator: " > ")])
    }
    try say(table(rows))
    return 0
  }
}

/// Reads `FILE:LINE:COLUMN`. The file's name may hold colons too.
private func place(from operands: [String]) throws(UsageError) -> (path: String, position: Position) {
  let parts = operands.first?.split(separator: ":", omittingEmptySubsequences: false) ?? []
  let numbers = parts.suffix(2).compactMap { Int($0) }.filter { $0 >= 1 }
  guard operands.count == 1, parts.count >= 3, numbers.count == 2 else {
    throw UsageError("name one position, as FILE:LINE:COLUMN")
  }
  return (parts.dropLast(2).joined(separator: ":"), Position(line: numbers[0] - 1, character: numbers[1] - 1))
}
