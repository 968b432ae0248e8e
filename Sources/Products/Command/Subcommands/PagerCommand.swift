import Pager
import Platform
import Rendering

extension Subcommand {
  static let pager: Subcommand = Subcommand(
    name: "pager", summary: "Colour what git, diff or man wrote, and page it",
    details: """
      It reads standard input, with or without colours, and changes only the colours. On a terminal it starts the pager \
      in LIMN_PAGER or PAGER, or else less.
      """,
    options: highlight.options.filter { ["language", "theme", "color", "color-depth"].contains($0.name) }
      + Environment.options,
    examples: [
      ("git config --global core.pager 'limn pager'", "Colour git's diffs and logs"),
      ("git config --global interactive.diffFilter 'limn pager --color always'", "Colour 'git add -p'"),
      ("export MANPAGER='limn pager'", "Colour manual pages"),
      ("diff -u old.c new.c | limn pager", "Colour any unified diff"),
    ]
  ) { arguments in
    try arguments.requireNoOperands()
    guard !Descriptor.standardInput.isTerminal else {
      throw UsageError("the pager reads from a pipe, as in 'git diff | limn pager'")
    }
    let environment = try Environment(arguments)
    let terminal = TerminalLook(arguments, isForTerminal: Descriptor.standardOutput.isTerminal, needsBackgrounds: true)
    let theme = try environment.theme(arguments["theme"] ?? environment.settings.theme ?? terminal.usualTheme)
    let languages = DiffLanguages(
      catalog: environment.catalog, limits: environment.limits, choice: environment.languageChoice)
    var run = PagerRun(languages: languages, theme: theme, depth: terminal.depth)
    try Paging.run(if: true) { output, complain in try run.run(to: output, complain: complain) }
    return 0
  }
}
