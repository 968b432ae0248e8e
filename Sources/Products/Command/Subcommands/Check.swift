import Batch
import Engine
import Languages
import Lexer
import Resources
import Syntax
import Text
import Tokens

extension Subcommand {
  static let check = Subcommand(
    name: "check", operands: "[FILE...]", summary: "Validate definitions and queries, or run annotated files",
    details: """
      With no file, it checks every language, or the one named. In a file, a comment such as '// ^ keyword' or \
      '// <- !type' says what the token on the line above is, or is not. The status is 1 if anything is wrong.
      """,
    options: [
      Environment.languageOption,
      Option(
        name: "layers", value: .choice(["lexer", "syntax"]),
        help: "The highest layer to run files with (default: syntax)"),
    ] + Environment.options,
    examples: [
      ("limn check --language lua", "Check Lua's definition and queries"),
      ("limn check sample.lua", "Check a file's annotations"),
    ]
  ) { arguments in
    let environment = try Environment(arguments)
    var passed: [Bool] = []
    if arguments.operands.isEmpty {
      let names =
        switch environment.languageChoice {
        case .detected: environment.catalog.folderNames.sorted().filter(environment.catalog.hasDefinition)
        case .plainText: [String]()
        case .named(let language): [language.name]
        }
      for name in names {
        passed.append(try report(name) { try checkLanguage(name, in: environment.catalog) })
      }
    }
    let highlighter = environment.batchHighlighter(lexerOnly: arguments["layers"] == "lexer")
    for path in arguments.operands {
      passed.append(try report(path) { try checkAnnotations(in: path, highlighter, environment) })
    }
    return passed.contains(false) ? 1 : 0
  }
}

private struct Verdict {
  var errors: [Problem] = []
  var notes: [Problem] = []
  var summary = ""
}

/// Runs a check and prints its verdict. Returns whether the subject passed.
private func report(_ subject: String, _ check: () throws -> Verdict) throws -> Bool {
  let verdict: Verdict
  do { verdict = try check() } catch { verdict = Verdict(errors: [Problem("\(error)")]) }
  try say("\(verdict.errors.isEmpty ? "ok    " : "FAILED") \(subject) \(verdict.summary)".withVisibleControls)
  for problem in verdict.errors { try say("  \(problem)".withVisibleControls) }
  for note in verdict.notes { try say("  note: \(note)".withVisibleControls) }
  return verdict.errors.isEmpty
}

private func checkLanguage(_ name: String, in catalog: Catalog) throws -> Verdict {
  guard let language = try catalog.definition(name) else { return Verdict() }
  try language.validate()
  let lexer = try makeTokenizer(for: language, in: catalog)
  try lexer.validate()
  let queries = try QueryCheck(language, catalog: catalog, findsImpossiblePatterns: true)
  let strangers = Set(lexer.tokenKinds.union(queries?.tokenKinds ?? []).map(\.name))
    .subtracting(vocabulary + [TokenKind.plain.name, TokenKind.unknown.name])
  let notes = strangers.sorted().map {
    Problem("'\($0)' is not in the vocabulary.\(suggestion(for: $0, among: vocabulary))")
  }
  var summary = "(lexer and queries)"
  if queries == nil { summary = language.grammar == nil ? "(lexer)" : "(lexer; the grammar is not installed)" }
  if queries == nil, language.scopeName != nil { summary = "(TextMate grammar)" }
  let errors = lexer.ruleMistakes() + (queries?.warnings ?? [])
  return Verdict(errors: errors, notes: notes + (queries.map { $0.notes + $0.slowPatterns } ?? []), summary: summary)
}

private func checkAnnotations(
  in path: String, _ highlighter: BatchHighlighter, _ environment: Environment
) throws -> Verdict {
  let (text, language) = try environment.source(at: path)
  let tokens = highlighter.tokens(of: text, language: language, name: path)
  let annotations = try Annotation.all(in: text)
  var errors = highlighter.takeNotices().map { Problem($0) }
  if annotations.isEmpty { errors.append(Problem("there is no annotation such as '// ^ keyword'", in: path)) }
  for annotation in annotations {
    let offset = text.locate(annotation.position, .utf32).offset
    let isPastEnd = offset == text.end(ofLine: annotation.position.line)
    let name = isPastEnd ? "the end of the line" : tokens.kind(at: offset).name
    let holds = !isPastEnd && (name == annotation.name) != annotation.isNegated
    guard !holds else { continue }
    let claim =
      "column \(annotation.position.character + 1): expected \(annotation.isNegated ? "anything but " : "")\(annotation.name)"
    errors.append(Problem("\(claim), found \(name)", in: path, line: annotation.position.line + 1))
  }
  return Verdict(errors: errors, summary: "(\(annotations.count) positions)")
}
