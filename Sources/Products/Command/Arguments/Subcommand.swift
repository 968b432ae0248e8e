/// All that there is to know about a subcommand. Parsing, help, completions and the manual page come from this.
struct Subcommand: Sendable {
  let name: String
  var operands = ""
  /// The summary is empty for a subcommand that only limn itself calls.
  var summary = ""
  var details = ""
  var options: [Option] = []
  var examples: [(command: String, meaning: String)] = []
  /// Words to complete as the first operand, in place of files.
  var actions: [String] = []
  /// Runs the subcommand, and returns the exit status.
  let run: @Sendable (Arguments) throws -> Int32
}

struct Option: Sendable {
  enum Value: Sendable {
    case none
    case text(String)
    case choice([String])
    case file, folder, language, theme
  }

  let name: String
  var short: Character?
  var value = Value.none
  let help: String

  /// What stands for the value in help. It is nil for a flag.
  var placeholder: String? {
    switch value {
    case .none: nil
    case .text(let name): name
    case .choice(let choices): choices.joined(separator: "|")
    case .file: "FILE"
    case .folder: "DIR"
    case .language: "NAME"
    case .theme: "THEME"
    }
  }

  var usage: String { "--\(name)" + (placeholder.map { " " + $0 } ?? "") }

  static let help = Option(name: "help", short: "h", help: "Show this help")
}

/// A wrong call, which ends with status 2.
struct UsageError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
