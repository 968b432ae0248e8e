import Text

/// Finds the words that differ between each removed line and the added line that took its place.
struct ChangedWords {
  /// A run of letters and digits, a run of white space, or one other character.
  private struct Word {
    let range: Range<Int>
    let hash: UInt64
    /// The weight is the word's length, or 0 for white space, which says nothing about whether lines are alike.
    let weight: Int
  }

  /// A removed line looks for its successor among this many of the added lines that are still free.
  private static let candidateLimit = 8
  /// Two lines are a pair if at least this share of their weight is in words that both have.
  private static let leastLikeness = 0.5
  /// Between the equal starts and ends of a pair, more words than this are marked as one change. Comparing them takes
  /// time that grows with the square of their number.
  private static let comparedWordLimit = 128

  /// For the index of a line in the hunk, the changed ranges of its text, in order.
  private(set) var ranges: [Int: [Range<Int>]] = [:]

  init(in hunk: Hunk) {
    var removed: [Int] = []
    var added: [Int] = []
    for (index, line) in hunk.lines.enumerated() where line.role != .note {
      if line.role == .context || (line.role == .removed && !added.isEmpty) {
        pair(removed, with: added, in: hunk)
        removed.removeAll(keepingCapacity: true)
        added.removeAll(keepingCapacity: true)
      }
      if line.role == .removed { removed.append(index) }
      if line.role == .added { added.append(index) }
    }
    pair(removed, with: added, in: hunk)
  }

  /// Pairs the lines of one block of changes, keeping their order.
  private mutating func pair(_ removed: [Int], with added: [Int], in hunk: Hunk) {
    guard !removed.isEmpty, !added.isEmpty else { return }
    let newLines = added.map { Self.words(of: hunk.lines[$0].code) }
    let newSorted = newLines.map(Self.sortedByHash)
    var firstFree = 0
    for index in removed where firstFree < added.count {
      let words = Self.words(of: hunk.lines[index].code)
      let sorted = Self.sortedByHash(words)
      var best: (place: Int, likeness: Double)?
      for place in (firstFree..<added.count).prefix(Self.candidateLimit) {
        let likeness = Self.likeness(sorted, newSorted[place])
        if likeness >= Self.leastLikeness, likeness > best?.likeness ?? 0 { best = (place, likeness) }
      }
      guard let place = best?.place else { continue }
      let changes = Self.changes(from: words[...], to: newLines[place][...])
      ranges[index] = changes.old
      ranges[added[place]] = changes.new
      firstFree = place + 1
    }
  }

  private static func words(of text: ArraySlice<UInt8>) -> [Word] {
    // These are the constants of the hash function FNV-1a.
    let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
    let prime: UInt64 = 0x100_0000_01B3
    var words: [Word] = []
    words.reserveCapacity(text.count / 2)
    var start = text.startIndex
    while start < text.endIndex {
      let first = text[start]
      var end = start + 1
      if first.isWordByte {
        while end < text.endIndex, text[end].isWordByte { end += 1 }
      } else if first.isWhiteSpace {
        while end < text.endIndex, text[end].isWhiteSpace { end += 1 }
      }
      let hash = text[start..<end].reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime }
      words.append(Word(range: start..<end, hash: hash, weight: first.isWhiteSpace ? 0 : end - start))
      start = end
    }
    return words
  }

  private static func sortedByHash(_ words: [Word]) -> [Word] {
    words.filter { $0.weight > 0 }.sorted { $0.hash < $1.hash }
  }

  /// Returns the share of two lines' weight that is in words which both have. Two blank lines are wholly alike.
  private static func likeness(_ one: [Word], _ other: [Word]) -> Double {
    let total = one.reduce(0) { $0 + $1.weight } + other.reduce(0) { $0 + $1.weight }
    var shared = 0
    var index = 0
    for word in one {
      while index < other.count, other[index].hash < word.hash { index += 1 }
      guard index < other.count, other[index].hash == word.hash else { continue }
      shared += 2 * word.weight
      index += 1
    }
    return total == 0 ? 1 : Double(shared) / Double(total)
  }

  /// Returns the places of the words that are not in the longest sequence which both lines have.
  private static func changes(from old: ArraySlice<Word>, to new: ArraySlice<Word>) -> Sides<[Range<Int>]> {
    let equalStart = zip(old, new).prefix { $0.hash == $1.hash }.count
    let equalEnd = zip(old.dropFirst(equalStart).reversed(), new.dropFirst(equalStart).reversed())
      .prefix { $0.hash == $1.hash }.count
    let old = Array(old.dropFirst(equalStart).dropLast(equalEnd))
    let new = Array(new.dropFirst(equalStart).dropLast(equalEnd))
    var isKept = Sides(old: old.map { _ in false }, new: new.map { _ in false })
    if max(old.count, new.count) <= comparedWordLimit { markCommonSequence(old, new, isKept: &isKept) }
    return Sides(old: places(of: old, isKept: isKept.old), new: places(of: new, isKept: isKept.new))
  }

  private static func markCommonSequence(_ old: [Word], _ new: [Word], isKept: inout Sides<[Bool]>) {
    // Each cell has the length of the longest common sequence of the words from its row and its column on.
    let width = new.count + 1
    var lengths = [Int](repeating: 0, count: (old.count + 1) * width)
    for row in old.indices.reversed() {
      for column in new.indices.reversed() {
        let cell = row * width + column
        let isEqual = old[row].hash == new[column].hash
        lengths[cell] = isEqual ? lengths[cell + width + 1] + 1 : max(lengths[cell + width], lengths[cell + 1])
      }
    }
    var row = 0
    var column = 0
    while row < old.count, column < new.count {
      let cell = row * width + column
      if old[row].hash == new[column].hash {
        isKept.old[row] = true
        isKept.new[column] = true
        row += 1
        column += 1
      } else if lengths[cell + width] >= lengths[cell + 1] {
        row += 1
      } else {
        column += 1
      }
    }
  }

  /// Returns the places of the changed words. White space between two of them joins them, which is easier to read.
  private static func places(of words: [Word], isKept: [Bool]) -> [Range<Int>] {
    var places: [Range<Int>] = []
    var joinsLast = false
    for (word, isKept) in zip(words, isKept) {
      if isKept {
        joinsLast = joinsLast && word.weight == 0
        continue
      }
      let start = joinsLast ? places.removeLast().lowerBound : word.range.lowerBound
      places.append(start..<word.range.upperBound)
      joinsLast = true
    }
    return places
  }
}
