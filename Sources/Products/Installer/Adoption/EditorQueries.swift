import Languages
import Patterns
import Resources
import Text

/// Joins an editor's query files as the editor does, so that each query is one file that needs no other.
final class EditorQueries {
  private let source: EditorFolder
  private let inherits: Pattern
  private let extends: Pattern
  private let header: String
  /// The folders whose queries another has inherited so far.
  private(set) var inheritedFolders: Set<String> = []

  init(of source: EditorFolder) throws {
    self.source = source
    inherits = try Pattern(#"(?m)^;+[ \t]*inherits[ \t]*:?[ \t]*([\w.()-]+(?:[ \t]*,[ \t]*[\w.()-]+)*)[ \t]*$"#)
    extends = try Pattern(#"(?m)^;+[ \t]*extends[ \t]*$"#)
    header = "; dialect: \(source.editor)\n; precedence: \(try Self.precedence(in: source))\n"
  }

  /// Returns a query with its dialect at the top, or nil if the folder has no such query.
  func query(_ kind: String, in folder: String) throws(Problem) -> [UInt8]? {
    var included: Set<String> = []
    let text = try text(of: kind, in: folder, included: &included)
    return text.isEmpty ? nil : Array(header.utf8) + text
  }

  /// Each folder is included once, which also ends a cycle. A folder that is missing adds nothing, as in both editors.
  private func text(of kind: String, in folder: String, included: inout Set<String>) throws(Problem) -> [UInt8] {
    let isTop = included.isEmpty
    guard included.insert(folder).inserted else { return [] }
    var result: [UInt8] = []
    for bytes in try versions(of: kind, in: folder) {
      var offset = 0
      for (range, groups) in inherits.captures(in: bytes) {
        result += bytes[offset..<range.lowerBound]
        offset = range.upperBound
        // Neovim inherits a language in parentheses only at the top.
        for word in groups[1]?.split(whereSeparator: { ", \t".contains($0) }) ?? [] where isTop || word.first != "(" {
          let parent = String(word.filter { $0 != "(" && $0 != ")" })
          inheritedFolders.insert(parent)
          result += try text(of: kind, in: parent, included: &included)
        }
      }
      result += bytes[offset...] + [.lineFeed]
    }
    return result
  }

  /// Returns the first file that stands alone, and then those that extend it, without the comment that says so.
  private func versions(of kind: String, in folder: String) throws(Problem) -> [[UInt8]] {
    var base: [[UInt8]] = []
    var extensions: [[UInt8]] = []
    for path in source.queryPaths(kind, in: folder) {
      var bytes = try SourceFile(reading: path).bytes
      if let comment = extends.allMatches(in: bytes).first {
        bytes.removeSubrange(comment)
        extensions.append(bytes)
      } else if base.isEmpty {
        base = [bytes]
      }
    }
    return base + extensions
  }

  /// The first pattern won in Helix until 25.07, and a runtime has no version. That release also gave each definition in
  /// the locals a kind, so a runtime is older if most of its definitions have none.
  private static func precedence(in source: EditorFolder) throws -> Precedence {
    guard source.editor == .helix else { return .last }
    let definition = try Pattern(#"@local\.definition(\.)?(?![\w.]*-)"#)
    let paths = source.queryFolderNames.flatMap { source.queryPaths("locals", in: $0) }
    let definitions = paths.flatMap { definition.captures(in: (try? SourceFile(reading: $0).bytes) ?? []) }
    return 2 * definitions.count { $0.groups[1] == nil } > definitions.count ? .first : .last
  }
}

extension Pattern {
  /// All matches, each with the text of its groups by their numbers. No match may be empty.
  func captures(in bytes: [UInt8]) -> [(range: Range<Int>, groups: [String?])] {
    var result: [(range: Range<Int>, groups: [String?])] = []
    while let match = firstMatch(in: bytes, bounds: bytes.indices, from: result.last?.range.upperBound ?? 0),
      !match.range.isEmpty
    {
      let groups = (0...groupCount).map { group($0, of: match).map { String(decoding: bytes[$0], as: UTF8.self) } }
      result.append((match.range, groups))
    }
    return result
  }
}
