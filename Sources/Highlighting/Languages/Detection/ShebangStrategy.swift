import Patterns
import Platform
import Text

/// Finds the languages that claim the program in a `#!` line.
struct ShebangStrategy: DetectionStrategy {
  /// These options of `env` take the next word as their value.
  private static let optionsWithValue = ["-u", "-C", "-P", "--unset", "--chdir"]
  /// These programs run another that a later word names, as in `npx -y tsx` and `bundle exec ruby`.
  private static let runners: Set = [
    "asdf", "bundle", "bunx", "busybox", "conda", "doas", "mamba", "micromamba", "mise", "nice", "nix", "npm", "npx",
    "pixi", "pkgx", "pnpm", "pnpx", "sudo", "xcrun", "yarn",
  ]
  /// A runner's options are few. Words after this many are not looked up.
  private static let runnerWordLimit = 16
  /// A script names its true interpreter within this many lines, if `sh` or `nix-shell` only hands it on.
  private static let handOverLineCount = 5
  private static let handOver = #"(?m)(?|^[ \t]*+exec (\w++)(?=.*?\$0)(?=.*?\$@)|^#! ?nix-shell\b.*? -i (\S++))"#

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    let words = Self.command(in: evidence.firstLine)
    guard let program = words.first.map(Files.name(of:)) else { return [] }
    func claimants(_ path: String) -> [String] { Self.languages(runBy: Files.name(of: path), in: index) }

    if program == "sh" || program == "nix-shell", let next = Self.nextProgram(in: evidence.head),
      case let found = claimants(next), !found.isEmpty
    {
      return found
    }
    if program == "osascript", words.contains("JavaScript") { return ["javascript"] }
    let named = claimants(program)
    guard named.isEmpty, Self.runners.contains(program) else { return named }
    return words.dropFirst().prefix(Self.runnerWordLimit).lazy.map(claimants).first { !$0.isEmpty } ?? []
  }

  /// Returns the words of a `#!` line from the program on: `python3 -u` for `#!/usr/bin/env -S PATH=/bin python3 -u`.
  static func command(in line: ArraySlice<UInt8>) -> ArraySlice<String> {
    let mark = "#!".utf8
    guard line.starts(with: mark) else { return [] }
    let command = String(decoding: line.dropFirst(mark.count), as: UTF8.self)
    var words = command.split { $0.isWhitespace || $0 == "\"" || $0 == "'" }.map(String.init)[...]
    guard words.first.map(Files.name(of:)) == "env" else { return words }

    while let word = words.popFirst() {
      if optionsWithValue.contains(word) {
        words = words.dropFirst()
      } else if let option = ["-S", "--split-string="].first(where: word.hasPrefix), word != option {
        return [String(word.dropFirst(option.count))] + words
      } else if !word.hasPrefix("-"), !word.contains("="), Files.name(of: word) != "env" {
        return [word] + words
      }
    }
    return []
  }

  /// Returns the program to which a script's first lines hand it, as `exec tclsh "$0" "$@"` does.
  private static func nextProgram(in head: [UInt8]) -> String? {
    let lines = head.split(maxSplits: handOverLineCount, whereSeparator: \.isLineEnd).prefix(handOverLineCount)
    let text = Array(lines.joined(separator: [.lineFeed]))
    guard let pattern = try? Pattern(handOver, unicode: false),
      let match = pattern.firstMatch(in: text, bounds: text.indices, from: 0), let name = pattern.group(1, of: match)
    else { return nil }
    return String(decoding: text[name], as: UTF8.self)
  }

  /// Looks a program up with its version and without, since `perl6` is not `perl`, but `python3.12` is `python`.
  private static func languages(runBy program: String, in index: LanguageIndex) -> [String] {
    var bare = program[...]
    while let last = bare.last, last.isNumber || last == "." || last == "-" { bare.removeLast() }
    let withMajorVersion = bare + program.dropFirst(bare.count).prefix(while: \.isNumber)
    let names = [program, String(withMajorVersion), String(bare)]
    for name in names {
      if let language = index.language(claiming: name, as: .interpreter) { return [language] }
    }
    let installed = names.lazy.map { index.installedLanguages(claiming: $0, as: .interpreter) }.first { !$0.isEmpty }
    return Popularity.sorted(installed ?? [], in: index)
  }
}
