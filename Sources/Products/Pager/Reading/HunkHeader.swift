import Text

/// The line `@@ -1,4 +1,5 @@`. In a merge, it has one more `@` and one more range for each further parent.
struct HunkHeader {
  /// No file has this many lines, and sums of smaller numbers cannot overflow.
  private static let lineLimit = 1 << 40
  /// Merges have at most a few dozen parents. The limit bounds the work for each line.
  private static let parentLimit = 256

  /// The index of the hunk's first line in the first parent, and in the result.
  let firstLines: Sides<Int>
  /// How many lines of each parent are still to come.
  private var parentCounts: [Int]
  private var resultCount: Int

  init?(_ text: ArraySlice<UInt8>) {
    let parentCount = text.prefix { $0 == UInt8(ascii: "@") }.count - 1
    guard (1...Self.parentLimit).contains(parentCount) else { return nil }
    let words = text.split(separator: .space, maxSplits: parentCount + 3)
    guard words.count >= parentCount + 3, words[parentCount + 2].starts(with: words[0]),
      let result = Self.lines(words[parentCount + 1], sign: "+")
    else { return nil }
    let parents = words[1...parentCount].compactMap { Self.lines($0, sign: "-") }
    guard parents.count == parentCount else { return nil }
    firstLines = Sides(old: parents[0].lowerBound, new: result.lowerBound)
    parentCounts = parents.map(\.count)
    resultCount = result.count
  }

  /// Each line of the hunk starts with one mark for each parent.
  var markCount: Int { parentCounts.count }

  var hasAllLines: Bool { resultCount == 0 && parentCounts.allSatisfy { $0 == 0 } }

  /// Counts a line with these marks, and returns its role. The result is nil if the hunk has no room for such a line.
  /// A missing mark counts as a space, since mail programs strip the space from an empty line.
  mutating func count(marks: ArraySlice<UInt8>) -> Hunk.Role? {
    let minus = UInt8(ascii: "-")
    let plus = UInt8(ascii: "+")
    if marks.first == UInt8(ascii: "\\") { return .note }
    guard marks.allSatisfy({ $0 == minus || $0 == plus || $0 == .space }) else { return nil }
    let isRemoved = marks.contains(minus)
    func isInParent(_ parent: Int) -> Bool { (marks.dropFirst(parent).first ?? .space) == (isRemoved ? minus : .space) }
    guard isRemoved || resultCount > 0, parentCounts.indices.allSatisfy({ !isInParent($0) || parentCounts[$0] > 0 })
    else { return nil }

    for parent in 0..<markCount where isInParent(parent) { parentCounts[parent] -= 1 }
    if isRemoved { return .removed }
    resultCount -= 1
    return marks.contains(plus) ? .added : .context
  }

  /// Reads `-12,3` or `+12` as indices of lines.
  private static func lines(_ word: ArraySlice<UInt8>, sign: Unicode.Scalar) -> Range<Int>? {
    guard word.first == UInt8(ascii: sign) else { return nil }
    let parts = word.dropFirst().split(separator: UInt8(ascii: ","), maxSplits: 1, omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Int(String(decoding: $0, as: UTF8.self)) }.filter((0..<lineLimit).contains)
    guard numbers.count == parts.count, let number = numbers.first else { return nil }
    let count = numbers.dropFirst().first ?? 1
    // A side with no lines gives the number of the line before them.
    let first = count == 0 ? number : max(0, number - 1)
    return first..<first + count
  }
}
