import Patterns
import Text

/// Finds the language that an editor's modeline names: Vim's `vim: set ft=c:`, Emacs's `-*- mode: c -*-`, or its short
/// form `-*- c -*-`.
struct ModelineStrategy: DetectionStrategy {
  /// How many lines at each end of a text may hold a modeline. It is Vim's default.
  private static let edgeLineCount = 5
  private static let vim = #"(?:^|\s)(?:vi|[vV]im(?:[<=>]?[0-9]+)?|ex):.*?(?<![^\s:])(?:ft|filetype|syntax)=([\w+#-]+)"#
  private static let emacs = #"-\*-(?:.*[;\s])?\s*(?i:mode)\s*:\s*([\w+#-]+?)(?:[;\s].*)?-\*-"#
  private static let shortEmacs = #"-\*-\s*([\w+#-]+?)\s*-\*-"#
  /// In a `(?|` group, the name is group 1 in every form.
  private static let anyForm = "(?|\(vim)|\(emacs)|\(shortEmacs))"

  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    let firstLines = evidence.head.split(whereSeparator: \.isLineEnd).prefix(Self.edgeLineCount)
    let lastLines = evidence.tail.split(whereSeparator: \.isLineEnd).suffix(Self.edgeLineCount)
    // The last modeline of a Vimball archive is that of the last file in it.
    if firstLines.contains(where: { $0.starts(with: "UseVimball".utf8) }) { return [] }
    for line in firstLines + lastLines where Self.mayBeModeline(line) {
      if let language = Self.name(in: Array(line)).flatMap(index.language(named:)) { return [language] }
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

/// Finds the language whose `first-line` pattern matches.
struct FirstLineStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(
      evidence.language(byFirstLine: index.firstLines) ?? evidence.language(byFirstLine: index.installedFirstLines))
  }
}

/// Finds the language of a `first-line` pattern that the user has written, which beats the extensions of grammars.
struct UsersFirstLineStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    listed(evidence.language(byFirstLine: index.usersFirstLines))
  }
}

extension Evidence {
  fileprivate func language(byFirstLine claims: [PatternClaim]) -> String? {
    claims.first { (try? Pattern($0.pattern))?.matches(firstLine) == true }?.language
  }
}

/// Finds XML whose declaration stands on the second line, as it can in a template.
struct XMLStrategy: DetectionStrategy {
  func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] {
    let lines = evidence.head.split(maxSplits: 2, whereSeparator: \.isLineEnd).prefix(2)
    return lines.contains { $0.starts(with: "<?xml version=".utf8) } ? ["xml"] : []
  }
}

/// Returns one language, or none, as a list of candidates.
func listed(_ language: String?) -> [String] { language.map { [$0] } ?? [] }
