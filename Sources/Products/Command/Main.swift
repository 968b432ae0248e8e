// The Command module is the `limn` executable. It reads arguments, and leaves the work to other modules.
//
// Each `Subcommand` describes its options and holds the code that runs it. Parsing, help, completions and the manual page
// all come from those descriptions. `Environment` loads the settings and languages that most subcommands need.

import Configuration
import Platform
import Resources
import Text
import TreeSitter

@main enum Main {
  static let commands: [Subcommand] = [
    .highlight, .pager, .serve, .replay, .languages, .grammars, .themes, .check, .explain, .doctor, .completions,
    .manual, .worker, .tether, .loadGrammar, .tryAdopted,
  ]
  /// The exit status after a wrong call.
  private static let usageStatus: Int32 = 2
  static var documented: [Subcommand] { commands.filter { !$0.summary.isEmpty } }
  static var version: String { "limn \(limnVersion) (\(Runtime.description))" }

  static func main() {
    ThisProcess.ignoreBrokenPipes()
    ThisProcess.keepFreedMemory()
    var words = ThisProcess.arguments.dropFirst()
    if words.first == "help" { words = words.dropFirst() + ["--help"] }
    let command = commands.first { $0.name == words.first }
    do {
      ThisProcess.exit(try command.map { try run($0, words.dropFirst()) } ?? runWithoutCommand(words.first))
    } catch let error as UsageError {
      complain(error.description)
      Descriptor.standardError.print("Try 'limn \(command.map { $0.name + " " } ?? "")--help'.")
      ThisProcess.exit(usageStatus)
    } catch let error as SystemError where error.isBrokenPipe {
      // The reader has seen enough, as `head` does.
      ThisProcess.exit(0)
    } catch {
      complain("\(error)")
      ThisProcess.exit(1)
    }
  }

  private static func run(_ command: Subcommand, _ words: ArraySlice<String>) throws -> Int32 {
    let arguments = try Arguments(words, for: command)
    guard arguments.has("help") else { return try command.run(arguments) }
    try say(Help.page(of: command))
    return 0
  }

  private static func runWithoutCommand(_ word: String?) throws -> Int32 {
    switch word {
    case "--help", "-h": try say(Help.overview(of: documented))
    case "--version", "-V": try say(version)
    case nil:
      Descriptor.standardError.print(Help.overview(of: documented))
      return usageStatus
    case let word?:
      let hint =
        Files.exists(word)
        ? " Did you mean 'limn highlight \(word)'?"
        : suggestion(for: word, among: documented.map(\.name) + ["--help", "--version"])
      throw UsageError("there is no command '\(word)'.\(hint)")
    }
    return 0
  }
}

/// Writes a line to standard output.
func say(_ line: String) throws(SystemError) {
  try Descriptor.standardOutput.write(all: Array(line.utf8) + [.lineFeed])
}

/// Writes a line to standard error. It may quote a file's name, so control characters are made visible.
func complain(_ message: String) { Descriptor.standardError.print("limn: " + message.displayable.withVisibleControls) }

/// Lays out rows with their columns lined up.
func table(_ rows: [[String]]) -> String {
  let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
    rows.map { $0.dropFirst(column).first?.count ?? 0 }.max() ?? 0
  }
  return rows.map { row in
    var line = zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count + 2) }.joined()
    while line.last == " " { line.removeLast() }
    return line.withVisibleControls
  }.joined(separator: "\n")
}
