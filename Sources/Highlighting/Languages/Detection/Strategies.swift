import Patterns
import Platform
import Text

/// Finds the language that an editor's modeline names: Vim's `vim: set ft=c:`, Emacs's `-*- mode: c -*-`, or its short
/// form `-*- c -*-`.
struct ModelineStrategy: DetectionStrategy {
  /// How many lines at each end of a text may hold a modeline. It is Vim's default.
  private static let edgeLineCount = 5
  private static let vim = #"(?:^|\s)(?:vim?|ex):.*?(?<![^\s:])(?:ft|filetype|syntax)=([\w+#-]+)"#
  private static let emacs = #"-\*-(?:.*;)?\s*(?i:mode):\s*([\w+#-]+?)\s*(?:;.*)?-\*-"#
  private static let shortEmacs = #"-\*-\s*([\w+#-]+?)\s*-\*-"#
  /// In a `(?|` group, the name is group 1 in every form.
  private static let anyForm = "(?|\(vim)|\(emacs)|\(shortEmacs))"

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    let firstLines = evidence.head.split(whereSeparator: \.isLineEnd).prefix(Self.edgeLineCount)
    let lastLines = evidence.tail.split(whereSeparator: \.isLineEnd).suffix(Self.edgeLineCount)
    for line in firstLines + lastLines where Self.mayBeModeline(line) {
      if let name = Self.name(in: Array(line)) { return listed(index.language(named: name)) }
    }
    return []
  }

  /// Turns most lines away by their punctuation, so that the pattern is seldom compiled.
  private static func mayBeModeline(_ line: ArraySlice<UInt8>) -> Bool {
    let mayBeVim = line.contains(UInt8(ascii: "=")) && line.contains(UInt8(ascii: ":"))
    let mayBeEmacs = line.count { $0 == UInt8(ascii: "*") } >= 2 && line.contains(UInt8(ascii: "-"))
    return mayBeVim || mayBeEmacs
  }

  private static func name(in line: [UInt8]) -> String? {
    guard let pattern = try? Pattern(anyForm, unicode: false),
      let match = pattern.firstMatch(in: line, bounds: line.indices, from: 0),
      let name = pattern.group(1, of: match)
    else { return nil }
    return String(decoding: line[name], as: UTF8.self)
  }
}

/// Finds the language that claims the whole file name, such as `Makefile`.
struct FileNameStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(evidence.fileName.flatMap { index.language(claiming: $0, as: .filename) })
  }
}

/// Finds the language that claims the longest extension of the file name: `d.ts` comes before `ts`.
struct ExtensionStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard let name = evidence.fileName else { return [] }
    let partsAfterStem = name.split(separator: ".", omittingEmptySubsequences: false).dropFirst()
    let parts = partsAfterStem.suffix(index.mostExtensionParts)
    for start in parts.indices {
      let suffix = parts[start...].joined(separator: ".")
      if let language = index.language(claiming: suffix, as: .extension) { return [language] }
    }
    return []
  }
}

/// Finds the language that claims the file name through wildcards, such as `Dockerfile.*`.
struct GlobStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard let name = evidence.fileName else { return [] }
    return listed(index.globs.first { fnmatch($0.pattern, name, 0) == 0 }?.language)
  }
}

/// Finds the language of a backup or a template, such as `a.rs.orig`, by the name without such suffixes.
struct BackupSuffixStrategy: DetectionStrategy {
  private static let suffixes = ["~", ".bak", ".orig", ".old", ".in", ".dist", ".example", ".sample"]
  private static let byName = Detector([FileNameStrategy(), ExtensionStrategy(), GlobStrategy()])

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    guard var name = evidence.fileName else { return [] }
    while let suffix = Self.suffixes.first(where: name.hasSuffix) {
      name = String(name.dropLast(suffix.count))
      if let language = Self.byName.language(of: Evidence(fileName: name), in: index) { return [language] }
    }
    return []
  }
}

/// Finds the language that claims the program in a `#!` line.
struct ShebangStrategy: DetectionStrategy {
  /// These options of `env` take the next word as their value.
  private static let optionsWithValue = ["-u", "-C", "-P"]

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(Self.interpreter(in: evidence.firstLine).flatMap { index.language(claiming: $0, as: .interpreter) })
  }

  /// Returns the program without its version: `python` for `#!/usr/bin/env -S PATH=/bin python3.12 -u`.
  private static func interpreter(in line: ArraySlice<UInt8>) -> String? {
    let mark = "#!".utf8
    guard line.starts(with: mark) else { return nil }
    let command = String(decoding: line.dropFirst(mark.count), as: UTF8.self)
    var words = command.split(whereSeparator: \.isWhitespace).map(String.init)[...]
    guard let path = words.popFirst() else { return nil }

    var program = Files.name(of: path)
    while program == "env", let word = words.popFirst() {
      if optionsWithValue.contains(word) { words = words.dropFirst() }
      let isOptionOrVariable = word.hasPrefix("-") || word.contains("=")
      if !isOptionOrVariable { program = Files.name(of: word) }
    }
    while let last = program.last, last.isNumber || last == "." || last == "-" { program.removeLast() }
    return program
  }
}

/// Finds the language whose `first-line` pattern matches.
struct FirstLineStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    let line = evidence.firstLine
    return listed(index.firstLines.first { (try? Pattern($0.pattern))?.matches(line) == true }?.language)
  }
}

private func listed(_ language: String?) -> [String] { language.map { [$0] } ?? [] }
