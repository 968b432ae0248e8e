/// Writes the text of `--help` from the subcommands' descriptions.
enum Help {
  static let tagline = "syntax highlighting for editors and scripts"
  /// Help fits a terminal of the usual width.
  private static let width = 80
  /// A longer name would leave the second column too narrow, so it gets a line of its own.
  private static let nameWidthLimit = 24
  /// The spaces before a name, and at least as many after it.
  private static let padding = 2

  static func overview(of commands: [Subcommand]) -> String {
    """
    limn: \(tagline)

    Usage: limn COMMAND [OPTIONS]

    Commands:
    \(table(commands.map { ($0.name, $0.summary) }))

    Options:
    \(table([("-h, --help", "Show this help; after a command, that command's"), ("-V, --version", "Show the version")]))

    Examples:
    \(examples(commands.prefix(2).compactMap(\.examples.first)))
    """
  }

  static func page(of command: Subcommand) -> String {
    let options = (command.options + [.help]).map { option in
      (
        (option.short.map { "-\($0), " } ?? "    ") + option.usage,
        option.help
      )
    }
    return """
      Usage: limn \(command.name) [OPTIONS]\(command.operands.isEmpty ? "" : " " + command.operands)

      \(wrap("\(command.summary). \(command.details)", to: width).joined(separator: "\n"))

      Options:
      \(table(options))

      Examples:
      \(examples(command.examples))
      """
  }

  private static func table(_ rows: [(name: String, text: String)]) -> String {
    let column = 2 * padding + (rows.map(\.name.count).filter { $0 <= nameWidthLimit }.max() ?? 0)
    let margin = String(repeating: " ", count: column)
    return rows.map { name, text in
      let gap = name.count + 2 * padding > column ? "\n" + margin : String(margin.dropFirst(name.count + padding))
      return String(margin.prefix(padding)) + name + gap
        + wrap(text, to: width - column).joined(separator: "\n" + margin)
    }.joined(separator: "\n")
  }

  private static func examples(_ examples: [(command: String, meaning: String)]) -> String {
    examples.map { "  # \($0.meaning)\n  \($0.command)" }.joined(separator: "\n")
  }

  private static func wrap(_ text: String, to width: Int) -> [String] {
    text.split(separator: " ").reduce(into: []) { lines, word in
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}
