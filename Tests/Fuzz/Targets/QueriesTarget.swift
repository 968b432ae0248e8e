import Languages
import Platform
import Resources
import Syntax
import Text
import Tokens

/// The input is a user's highlights, injections and locals for JSON, and highlights that those can inherit.
/// A query names other files only by the catalog's folders, so it cannot reach outside the scratch folder.
struct QueriesTarget: FuzzTarget {
  static let name = "queries"
  static let dictionary = [
    "; inherits: ", "; extends\n", "; precedence first\n", "; optional\n", "(_)", "(ERROR)", "(MISSING ", "(_value)",
    "(document ", "(object ", "(array ", "(pair ", "(number)", "(string)", "key: ", "value: ", "!key", " . ", "[_ _]",
    " @a", "(#eq? @a ", "(#any-of? @a ", "(#match? @a ", "(#lua-match? @a ", "(#contains? @a ", "(#has-ancestor? @a ",
    "(#offset! @a ", "(#set! ", "(#is? local)", "not-", "any-", "injection.self", "injection.parent",
    "injection.combined", "injection.include-children", "-32768", "32767", #"\0"#, #"\\v"#, #"\\c"#,
  ]

  private static let files = ["json/highlights.scm", "json/injections.scm", "json/locals.scm", "base/highlights.scm"]
  private static let text = "{\"a\": [1.5, \"é\\n\"],\n // c\n \"b\": {\"a\": null}, \"json\": \"[2]\"}\n[true ?"
  /// The first job brings the text, and the second edits a number in it.
  private static let replacements: [SyntaxJob.Replacement] = [
    .init(range: 0..<0, bytes: Array(text.utf8)), .init(range: 7..<8, bytes: Array("0, 2".utf8)),
  ]
  private let sources: Catalog.Sources
  private let queryFolder: String
  /// These languages have only their lexers when they are injected, which keeps other grammars' faults out.
  private let otherLanguages = Catalog(.init()).folderNames.filter { $0 != "json" }

  init(_ workspace: Workspace) {
    queryFolder = workspace.scratch
    sources = Catalog.Sources(user: queryFolder, grammars: workspace.grammars)
  }

  func seeds() -> [[UInt8]] {
    let highlights = [
      "; extends\n; precedence first\n((number) @a (#set! priority 120) (#offset! @a 0 1 0 -1))",
      "; inherits: base, (base)\n; optional\n(absent) @a\n(array . (_) @a (string) @b .) (object !key) @c",
      #"((string) @a (#lua-match? @a "^%b\"\"$") (#not-any-of? @a "x" "y")) ((_) @b (#match? @b "\\v\\cNULL"))"#,
      #"(pair key: (_) @a value: [(object) (string)] @b (#not-eq? @a @b) (#contains? @b "a"))"#,
      "((_) @a (#has-ancestor? @a array) (#not-has-parent? @a pair) (#kind-eq? @a number)) (ERROR) @b",
      "(true) @a\n; optional\n(array (number)+ @a)\n((string) @b (#is? local)) ((null) @c (#unknown! @c))",
    ]
    let injections = """
      (pair key: (string (_) @injection.language) value: (string (_) @injection.content))
      ((comment) @injection.content (#set! injection.language "c") (#offset! @injection.content 0 2 0 0))
      ((array) @injection.content (#set! injection.self) (#set! injection.combined)
        (#set! injection.only-children number))
      """
    let locals = """
      ((object) @local.scope (#set! local.scope-inherits false))
      (pair key: (_) @local.definition value: (_) @local.definition-value (#set! definition.var.scope "parent"))
      (string) @local.reference ((number) @local.definition (#set! local.hoist))
      """
    return builtInFiles(in: "queries/json/", suffix: ".scm").map(\.bytes)
      + highlights.flatMap { [.init(parts: [$0]), .init(parts: [$0, injections, locals, "(null) @constant"])] }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    for (name, bytes) in zip(Self.files, input.parts(Self.files.count)) {
      try Files.write(bytes, to: "\(queryFolder)/\(name)")
    }
    let service = SyntaxService(Catalog(sources))
    var job = SyntaxJob(document: 1)
    job.opening = .init(
      language: "json", withoutGrammar: otherLanguages, limits: .init(injectionDepth: 2, regexSteps: 10_000))
    job.budget = .max
    var length = 0
    for replacement in Self.replacements {
      job.replacements = [replacement]
      length += replacement.bytes.count - replacement.range.count
      job.questions = [.explanation(at: 2), .uses(at: 2), .nestedDocuments]
      let report = service.run(job)
      guard report.hasTree else { return false }
      for painting in report.paintings {
        try checkForm(of: painting.tokens, inside: painting.range.clamped(to: 0..<length))
      }
      job.opening = nil
    }
    return true
  }
}
