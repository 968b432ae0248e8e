import Platform
import Resources
import Text
import Tokens

/// One parser, with the promises that it keeps on any input.
package protocol FuzzTarget {
  static var name: String { get }
  /// Words of the format, for the fuzzer to insert.
  static var dictionary: [String] { get }

  init(_ workspace: Workspace) throws
  /// Inputs that the parser accepts.
  func seeds() throws -> [[UInt8]]
  /// Whether the parser accepted the input. Throws if a promise is broken.
  func run(_ input: [UInt8]) throws -> Bool
}

package var fuzzTargets: [any FuzzTarget.Type] {
  [
    FramingTarget.self, RepairTarget.self, DefinitionsTarget.self, QueriesTarget.self, LuaPatternsTarget.self,
    ThemesTarget.self, FixturesTarget.self, WorkerMessagesTarget.self, GrammarsTarget.self, OnigPatternsTarget.self,
    SelectorsTarget.self, DiffsTarget.self,
  ]
}

package struct Workspace {
  /// A folder that the target may fill.
  let scratch: String
  let grammars: [String]

  package init(scratch: String, grammars: [String]) { (self.scratch, self.grammars) = (scratch, grammars) }
}

struct BrokenPromise: Error, CustomStringConvertible {
  let description: String
}

func check(_ isKept: Bool, _ promise: String) throws {
  guard isKept else { throw BrokenPromise(description: "this promise is broken: \(promise)") }
}

func checkForm(of tokens: [Token], inside range: Range<Int>) throws {
  var end = range.lowerBound
  for token in tokens {
    try check(token.range.lowerBound >= end && !token.range.isEmpty, "tokens are sorted, apart and not empty")
    end = token.range.upperBound
  }
  try check(end <= range.upperBound, "tokens lie inside the text")
}

/// The built-in files whose paths start and end so.
func builtInFiles(in folder: String, suffix: String) -> [SourceFile] {
  SourceFile.builtInPaths.filter { $0.hasPrefix(folder) && $0.hasSuffix(suffix) }.sorted()
    .compactMap(SourceFile.init(builtIn:))
}

extension [UInt8] {
  private static let formFeed: UInt8 = 0x0C

  /// An input of several parts has a form feed between them.
  init(parts: [String]) { self.init(parts.map(\.utf8).joined(separator: [Self.formFeed])) }

  /// Parts that the input lacks are empty.
  func parts(_ count: Int) -> [[UInt8]] {
    let present = split(separator: Self.formFeed, maxSplits: count - 1, omittingEmptySubsequences: false)
    return present.map(Array.init) + repeatElement([], count: count - present.count)
  }
}
