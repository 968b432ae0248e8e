import Engine
import Platform
import Rendering
import Resources
import Text

extension Subcommand {
  static let highlight = Subcommand(
    name: "highlight", operands: "[PATH...]", summary: "Print files in colour",
    details: "With no path, or with -, it reads standard input.",
    options: [
      Environment.languageOption,
      Option(name: "format", short: "f", value: .choice(["ansi", "json"]), help: "The output format (default: ansi)"),
      Option(
        name: "color", value: .choice(["auto", "always", "never"]),
        help: "When ansi output has colours (default: on a terminal)"),
      Option(name: "layers", value: .choice(["lexer", "syntax"]), help: "The highest layer to use (default: syntax)"),
    ] + Environment.options,
    examples: [("limn highlight main.py", "Print a file in colour")]
  ) { arguments in
    let environment = try Environment(arguments)
    let isTerminal = Descriptor.standardOutput.isTerminal
    let hasColor = arguments["color"] == "always" || (arguments["color"] != "never" && isTerminal)
    let format: any Format =
      arguments["format"] == "json"
      ? JSONFormat()
      : ANSIFormat(
        theme: try Theme("dark", folder: nil), depth: hasColor ? .init(environment: ThisProcess.variable) : nil,
        isForTerminal: isTerminal)
    let highlighter = environment.batchHighlighter(lexerOnly: arguments["layers"] == "lexer")
    highlighter.warmUp()
    var status: Int32 = 0
    for (index, path) in (arguments.operands.isEmpty ? ["-"] : arguments.operands).enumerated() {
      let bytes: [UInt8]
      do {
        bytes = DecodedText(path == "-" ? try Descriptor.standardInput.readToEnd() : try Files.read(path)).utf8
      } catch {
        complain("\(path): \(error)")
        status = 1
        continue
      }
      let text = Rope(validUTF8: bytes)
      let language = environment.language(of: text, path: path)
      let tokens = language.map { highlighter.tokens(of: text, language: $0, name: path) } ?? []
      highlighter.takeNotices().forEach(complain)
      let listing = Listing(path: path, language: language?.name, bytes: bytes, tokens: tokens)
      try Descriptor.standardOutput.write(
        all: format.render(listing, layout: Layout(), title: arguments.operands.count > 1, index: index))
    }
    return status
  }
}
