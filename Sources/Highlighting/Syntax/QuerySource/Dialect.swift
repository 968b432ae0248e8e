import Languages
import Patterns
import Resources
import Tokens

/// Whose conventions a query file follows. A comment such as `; dialect: neovim` at its top says so.
enum Dialect: String {
  case limn, helix, neovim
  /// The file has no such comment. It is read as limn's, except where a regex can only be Vim's.
  case unstated = ""

  private static let tokenNames = Set(vocabulary)

  var table: AdoptionTable? { SourceEditor(rawValue: rawValue).map(AdoptionTable.of) }

  /// Returns the token for a highlight's capture name, or nil if it gives no colour.
  func token(for capture: String) -> TokenKind? {
    guard let table else { return TokenKind(capture) }
    return table.tokenName(of: capture, names: Self.tokenNames).map { TokenKind($0) }
  }

  /// Returns the colour that a definition's capture name gives to its references. In Helix the name ends with that colour,
  /// and in Neovim the locals change no colours.
  func referenceKind(for capture: String) -> TokenKind {
    switch self {
    case .helix: token(for: String(capture.dropFirst("local.definition.".count))) ?? .plain
    case .neovim: .unknown
    case .limn, .unstated: .plain
    }
  }

  /// Returns a pattern whose calls mean in limn what they mean in this dialect.
  /// The result is nil for a pattern that injects a language which limn does without.
  func translated(_ pattern: QueryPattern) throws(Problem) -> QueryPattern? {
    var result = pattern
    result.dialect = self
    if self == .helix, pattern.root.allCaptures.contains("injection.shebang") {
      throw pattern.problem("@injection.shebang is not supported")
    }
    for (index, call) in pattern.calls.enumerated() {
      if call.name == "set!", call.texts.first == "injection.language", let name = call.texts.dropFirst().first,
        let language = table?.language(for: name)
      {
        if language == AdoptionTable.nothing { return nil }
        result.calls[index].arguments = [.text("injection.language"), .text(language)]
      }
      do { result.calls[index] = try withPCRE(result.calls[index]) } catch {
        throw pattern.problem("#\(call.name) has a bad pattern: \(error)", line: call.line)
      }
    }
    return result
  }

  /// Returns a note for each regex that is read as PCRE2's, but would mean something else to Vim.
  func doubts(about pattern: QueryPattern) -> [Problem] {
    guard self == .unstated else { return [] }
    return pattern.calls.compactMap { call in
      guard let regex = call.regex, !VimSigns.areCertain(in: regex), let sign = VimSigns.doubtful(in: regex) else {
        return nil
      }
      return pattern.problem(
        "#\(call.name) takes '\(sign)' literally. For Vim's meaning, put '; dialect: neovim' at the top of the file. "
          + "To keep this one, put '; dialect: limn' there", line: call.line)
    }
  }

  /// Rewrites a call that has a Vim regex, or Neovim's `#contains?`, as one with a regex of PCRE2.
  private func withPCRE(_ call: QueryPattern.Call) throws(PatternError) -> QueryPattern.Call {
    var result = call
    if let regex = call.regex {
      let isVims = self == .neovim || call.name.hasSuffix("vim-match?")
      guard isVims || (self == .unstated && VimSigns.areCertain(in: regex)) else { return call }
      result.name = call.name.split(separator: "-").filter { $0 != "vim" }.joined(separator: "-")
      result.arguments = [call.arguments[0], .text(try VimPattern.translate(regex))]
    } else if self == .neovim, ["contains?", "not-contains?"].contains(call.name), call.texts.count > 1 {
      // Neovim wants all of the strings in the text, and limn any of them.
      let lookAheads = call.texts.map { "(?=.*?\(Pattern.escape($0)))" }
      result.name = call.name == "contains?" ? "match?" : "not-match?"
      result.arguments = [call.arguments[0], .text(#"(?s)\A"# + lookAheads.joined())]
    }
    return result
  }
}

/// Tells from a regex's text whether it was written for Vim.
private enum VimSigns {
  /// PCRE2 reads these as a bell and as the text `{-}`, which no query looks for.
  private static let certain = #"\\a|\{-\d*,?\d*\}"#
  /// These are Vim's group and its ends of a word, but also a format or a tag that a query may look for.
  private static let doubtful = #"%\(|<(?=[\w(%\\\[])(?=.*(?<!\\)>)"#

  static func areCertain(in regex: String) -> Bool {
    first(certain, in: regex) != nil || (regex.hasPrefix(#"\v"#) && doubtful(in: regex) != nil)
  }

  static func doubtful(in regex: String) -> String? { first(doubtful, in: regex).map { $0 == "<" ? "<…>" : $0 } }

  /// Returns the first sign that is not escaped, in a set, or part of one of PCRE2's own groups.
  private static func first(_ signs: String, in regex: String) -> String? {
    let bytes = Array(regex.utf8)
    let skipped = #"\\[gk]<|\\.|\[\^?\]?(?:\\.|[^\]])*+\]|\(\?P?<"#
    let match = try? Pattern("\(signs)|(?:\(skipped))(*SKIP)(*FAIL)")
      .firstMatch(in: bytes, bounds: bytes.indices, from: 0)
    return match.map { String(decoding: bytes[$0.range], as: UTF8.self) }
  }
}

extension QueryPattern.Call {
  /// The regex of `#match?` or `#vim-match?`, with any prefix.
  fileprivate var regex: String? {
    guard name == "match?" || name.hasSuffix("-match?"), !name.hasSuffix("lua-match?"), arguments.count == 2,
      case .text(let text) = arguments[1]
    else { return nil }
    return text
  }
}
