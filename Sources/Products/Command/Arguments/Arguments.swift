import JSON
import Resources

/// A subcommand's command line, checked against its description.
struct Arguments: Sendable {
  private(set) var operands: [String] = []
  /// How many operands came before `--`, if it was there.
  private(set) var separator: Int?
  private var values: [String: [String]] = [:]
  /// Flags given as `--no-FLAG`, which undoes a default.
  private var switchedOff: Set<String> = []

  init(_ words: some Sequence<String>, for command: Subcommand) throws(UsageError) {
    let options = command.options + [.help]
    var rest = Array(words)[...]
    while let word = rest.popFirst() {
      if separator != nil || word == "-" || !word.hasPrefix("-") {
        operands.append(word)
      } else if word == "--" {
        separator = operands.count
      } else if word.hasPrefix("--") {
        try addLongOption(word, among: options, rest: &rest)
      } else {
        try addShortOptions(word, among: options, rest: &rest)
      }
    }
  }

  /// Returns these arguments with the configuration file's values for the options that were not given.
  func withDefaults(_ defaults: [String: JSON]?, for command: Subcommand) throws(Problem) -> Arguments {
    let words = (defaults ?? [:]).sorted { $0.key < $1.key }.map { name, value in
      value == true ? "--\(name)" : value == false ? "--no-\(name)" : "--\(name)=\(value.string ?? value.description)"
    }
    var result = self
    do {
      for (name, value) in try Arguments(words, for: command).values where !has(name) && !switchedOff.contains(name) {
        let readBeforeDefaults = Environment.options + [Environment.languageOption, Environment.fallbackOption, .help]
        guard !readBeforeDefaults.contains(where: { $0.name == name }) else {
          throw UsageError("--\(name) can only be given on the command line")
        }
        let isPath = ["FILE", "DIR"].contains(command.options.first { $0.name == name }?.placeholder)
        result.values[name] = isPath ? value.map(Locations.expandingHome) : value
      }
    } catch {
      throw Problem("\(command.name): \(error)", in: "config.json")
    }
    return result
  }

  /// The last value given.
  subscript(name: String) -> String? { values[name]?.last }
  func all(_ name: String) -> [String] { values[name] ?? [] }
  func has(_ name: String) -> Bool { values[name] != nil }

  func number(_ name: String, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    guard let text = self[name] else { return nil }
    guard let number = Int(text), range.contains(number) else {
      throw UsageError("--\(name) takes a whole number from \(range.lowerBound) to \(range.upperBound), not '\(text)'")
    }
    return number
  }

  func requireNoOperands() throws(UsageError) {
    if let word = operands.first { throw UsageError("unexpected '\(word)'") }
  }

  /// Reads `--name`, `--name=value` or `--no-name`.
  private mutating func addLongOption(_ word: String, among options: [Option], rest: inout ArraySlice<String>)
    throws(UsageError)
  {
    if let flag = options.first(where: { $0.placeholder == nil && word == "--no-\($0.name)" }) {
      values[flag.name] = nil
      switchedOff.insert(flag.name)
      return
    }
    let parts = word.dropFirst(2).split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    guard let option = options.first(where: { $0.name == parts[0] }) else {
      let hint = suggestion(for: "--" + parts[0], among: options.map { "--" + $0.name })
      throw UsageError("there is no option --\(parts[0]).\(hint)")
    }
    try set(option, attached: parts.dropFirst().first, rest: &rest)
  }

  /// Reads a run of letters such as `-nl`. A letter that needs a value takes the rest of the word, or else the next word.
  private mutating func addShortOptions(_ word: String, among options: [Option], rest: inout ArraySlice<String>)
    throws(UsageError)
  {
    var letters = word.dropFirst()
    while let letter = letters.popFirst() {
      guard let option = options.first(where: { $0.short == letter }) else {
        let hint = suggestion(for: "-" + word, among: options.map { "--" + $0.name })
        throw UsageError("there is no option -\(letter).\(hint)")
      }
      let takesRest = option.placeholder != nil && !letters.isEmpty
      try set(option, attached: takesRest ? String(letters) : nil, rest: &rest)
      if takesRest { break }
    }
  }

  private mutating func set(_ option: Option, attached: String?, rest: inout ArraySlice<String>) throws(UsageError) {
    guard let placeholder = option.placeholder else {
      guard attached == nil else { throw UsageError("--\(option.name) takes no value") }
      values[option.name] = []
      return
    }
    guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
      throw UsageError("--\(option.name) needs a value: \(placeholder)")
    }
    if case .choice(let choices) = option.value, !choices.contains(value) {
      throw UsageError(
        "--\(option.name) takes \(placeholder), not '\(value)'.\(suggestion(for: value, among: choices))")
    }
    values[option.name, default: []].append(value)
  }
}
