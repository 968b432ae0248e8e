import Configuration

extension Subcommand {
  static let completions = Subcommand(
    name: "completions", operands: "bash|zsh|fish", summary: "Print a shell's completion script",
    examples: [("source <(limn completions bash)", "Complete limn's commands in this shell")],
    actions: Completions.shells
  ) { arguments in
    guard arguments.operands.count == 1,
      let script = Completions.script(for: arguments.operands[0], commands: Main.documented)
    else { throw UsageError("name one shell: bash, zsh or fish") }
    try say(script)
    return 0
  }

  static let manual = Subcommand(
    name: "manual", summary: "Print the manual page", examples: [("limn manual | man -l -", "Read it")]
  ) { arguments in
    try arguments.requireNoOperands()
    try say(manualPage(for: Main.documented))
    return 0
  }
}

private func manualPage(for commands: [Subcommand]) -> String {
  func roff(_ text: String) -> String {
    "\\&" + text.map { ["\\": "\\e", "-": "\\-", "'": "\\(aq", "~": "\\(ti", "^": "\\(ha"][$0] ?? String($0) }.joined()
  }
  func entry(_ term: String, _ text: String) -> String { ".TP\n\\fB\(roff(term))\\fR\n\(roff(text))" }
  var lines = [".TH LIMN 1 \"\" \"limn \(limnVersion)\"", ".SH NAME", "limn \\- \(Help.tagline)", ".SH SYNOPSIS"]
  lines += ["\\fBlimn\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]", ".SH COMMANDS"]
  for command in commands {
    lines += [
      ".SS \(roff("limn \(command.name) \(command.operands)"))", roff("\(command.summary). \(command.details)"),
    ]
    lines += command.options.map { entry(($0.short.map { "-\($0), " } ?? "") + $0.usage, $0.help) }
    lines += command.examples.map { entry("$ " + $0.command, $0.meaning) }
  }
  lines += [".SH FILES", entry("~/.config/limn", "config.json, themes and queries; XDG_CONFIG_HOME moves it")]
  lines += [
    entry(
      "~/.local/share/limn/grammars", "Grammars that you install; XDG_DATA_HOME moves it, and LIMN_GRAMMARS replaces it"
    )
  ]
  lines += [".SH EXIT STATUS", "0 on success, 1 if a file or a check failed, and 2 for a wrong call."]
  return lines.joined(separator: "\n")
}
