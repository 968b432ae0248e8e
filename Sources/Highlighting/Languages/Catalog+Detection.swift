import Patterns
import Platform
import Text

extension Catalog {
  /// A language by its name, an alias or an extension, in any letter case.
  package func language(named name: String) -> Language? {
    let name = name.lowercased()
    return usableDefinition(name) ?? first { $0.aliases.contains(name) } ?? first { $0.extensions.contains(name) }
  }

  /// The language of a text: by modeline, file name, extension, `#!` line, then first line.
  package func detect(path: String?, text: Rope) -> Language? {
    let start = text.bytes(in: 0..<byteOrderMark.count) == byteOrderMark ? byteOrderMark.count : 0
    let head = text.bytes(in: start..<text.boundary(atOrBefore: 2048))
    let tail = text.bytes(in: text.boundary(atOrBefore: text.count - 1024)..<text.count)
    let firstLine = head.prefix { !$0.isLineEnd }
    let edgeLines =
      head.split(whereSeparator: \.isLineEnd).prefix(5) + tail.split(whereSeparator: \.isLineEnd).suffix(5)
    return Modeline.language(in: Array(edgeLines)).flatMap(language(named:))
      ?? path.flatMap { language(ofFileNamed: Files.name(of: $0)) }
      ?? Self.interpreter(in: firstLine).flatMap { name in first { $0.interpreters.contains(name) } }
      ?? first { $0.firstLines.contains { (try? Pattern($0.requiredPattern()))?.matches(firstLine) == true } }
  }

  private func first(where isWanted: (Language) -> Bool) -> Language? {
    for name in folderNames {
      if let language = usableDefinition(name), isWanted(language) { return language }
    }
    return nil
  }

  private func language(ofFileNamed name: String) -> Language? {
    let (languages, lowercased) = (languages, name.lowercased())
    if let exact = languages.first(where: { $0.fileNames.contains { $0.lowercased() == lowercased } }) { return exact }
    // The longest extension first: `d.ts` before `ts`.
    let parts = lowercased.split(separator: ".", omittingEmptySubsequences: false)
    for start in parts.indices.dropFirst() {
      let suffix = parts[start...].joined(separator: ".")
      if let language = languages.first(where: { $0.extensions.contains(suffix) }) { return language }
    }
    if let globbed = languages.first(where: { $0.fileNames.contains { fnmatch($0.lowercased(), lowercased, 0) == 0 } })
    {
      return globbed
    }
    let backup = ["~", ".bak", ".orig", ".old", ".in", ".dist", ".example", ".sample"].first(
      where: lowercased.hasSuffix)
    return backup.flatMap { language(ofFileNamed: String(lowercased.dropLast($0.count))) }
  }

  /// `python` in `#!/usr/bin/env -S PATH=/bin python3.12 -u`.
  private static func interpreter(in line: ArraySlice<UInt8>) -> String? {
    guard line.starts(with: "#!".utf8) else { return nil }
    var words = String(decoding: line.dropFirst(2), as: UTF8.self).split(whereSeparator: \.isWhitespace)[...]
    guard var program = words.popFirst().map({ Files.name(of: String($0)) }) else { return nil }
    while program == "env", let word = words.popFirst() {
      if ["-u", "-C", "-P"].contains(word) { words = words.dropFirst() }
      if !word.hasPrefix("-"), !word.contains("=") { program = Files.name(of: String(word)) }
    }
    while let last = program.last, last.isNumber || last == "." || last == "-" { program.removeLast() }
    return program
  }
}

private enum Modeline {
  /// Vim's `vim: set ft=c:`, Emacs's `-*- mode: c -*-` and its short form `-*- c -*-`.
  private static let source =
    #"(?|(?:^|\s)(?:vim?|ex):.*?(?<![^\s:])(?:ft|filetype|syntax)=([\w+#-]+)"#
    + #"|-\*-(?:.*;)?\s*(?i:mode):\s*([\w+#-]+?)\s*(?:;.*)?-\*-|-\*-\s*([\w+#-]+?)\s*-\*-)"#

  static func language(in lines: [ArraySlice<UInt8>]) -> String? {
    for line in lines
    where line.contains(UInt8(ascii: "=")) && line.contains(UInt8(ascii: ":"))
      || line.count(where: { $0 == UInt8(ascii: "*") }) >= 2 && line.contains(UInt8(ascii: "-"))
    {
      let bytes = Array(line)
      guard let pattern = try? Pattern(source, unicode: false),
        let match = pattern.firstMatch(in: bytes, bounds: bytes.indices, from: 0),
        let name = pattern.group(1, of: match)
      else { continue }
      return String(decoding: bytes[name], as: UTF8.self)
    }
    return nil
  }
}
