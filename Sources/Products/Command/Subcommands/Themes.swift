import Platform
import Rendering
import Text
import Themes

extension Subcommand {
  static let themes = Subcommand(
    name: "themes", operands: "[THEME...]", summary: "List and preview themes",
    details:
      "Named themes are previewed, and on a terminal all are. A theme is limn's JSON, a VS Code theme or a .tmTheme file.",
    options: highlight.options.filter {
      ["theme", "dark-theme", "color", "color-depth", "class-style", "no-config"].contains($0.name)
    }
      + [
        Option(name: "css", help: "Print the style sheet for 'limn highlight --classes'"),
        Option(
          name: "dark-selector", value: .text("SELECTOR"),
          help: "With --css, the dark theme applies inside these elements, whatever the reader's system prefers"),
      ],
    examples: [
      ("limn themes", "See them all"),
      ("limn themes --css > limn.css", "A style sheet that follows the reader's light or dark"),
      ("limn themes --css --dark-selector html.dark", "One that follows the site's own switch"),
    ]
  ) { arguments in
    let environment = try Environment(arguments)
    let options = try OutputOptions(arguments, environment, formatName: arguments.has("css") ? "html" : "ansi")
    let names = arguments.operands.isEmpty ? Theme.names(in: environment.themeFolder) : arguments.operands
    if arguments.has("css") {
      guard arguments.operands.isEmpty else {
        throw UsageError("name the themes for --css with --theme and --dark-theme")
      }
      if let selector = arguments["dark-selector"], selector.contains(where: { "{};<".contains($0) }) {
        throw UsageError("--dark-selector takes a CSS selector, such as html.dark, not '\(selector)'")
      }
      let sheet = options.styleSheet.text(darkSelector: arguments["dark-selector"])
      try Descriptor.standardOutput.write(all: Array(sheet.utf8))
    } else if options.showsTokens, let language = environment.catalog.language(named: "python") {
      let tokens = environment.batchHighlighter().tokens(of: Rope(preview), language: language, name: "the preview")
      for (index, name) in names.enumerated() {
        let listing = Listing(path: name, language: language.name, bytes: Array(preview.utf8), tokens: tokens)
        let format = options.format(title: name, theme: try environment.theme(name))
        try Descriptor.standardOutput.write(
          all: format.render(listing, layout: options.layout, title: true, index: index))
      }
    } else {
      for name in arguments.operands { _ = try environment.theme(name) }
      for name in names { try say(name.withVisibleControls) }
    }
    return 0
  }
}

private let preview = #"""
  @cache
  def greet(name: str, times=2) -> Greeting:
      # Say it loudly.
      return Greeting(f"Hello, {name.title()}!\n" * times, volume=MAX_VOLUME)

  """#
