import TestSupport
import Testing
import Text
import Tokens

@Suite struct TextTests {
  @Test func searchesByWordsEqualThoseByBytes() throws {
    var random = Random(seed: 1)
    for _ in 0..<500 {
      let bytes = (0..<random.below(200)).map { _ -> UInt8 in
        random.oneIn(40) ? random.pick([10, 13, 11, 0x8A, 0]) : 0x61
      }
      let start = random.below(bytes.count)
      let range = start..<start + random.below(bytes.count - start + 1)
      try #require(bytes.lineEnd(in: range) == bytes[range].firstIndex(where: \.isLineEnd) ?? range.upperBound)
      try #require(bytes.firstNonASCII(from: start) == bytes[start...].firstIndex { $0 >= 0x80 } ?? bytes.count)
    }
  }

  @Test func byteAboveASCIIIsFoundAtEveryDistance() {
    let ascii = [UInt8](repeating: UInt8(ascii: "a"), count: 300)
    for place in 3..<ascii.count {
      var bytes = ascii
      bytes[place] = 0x80
      #expect(bytes.firstNonASCII(from: 3) == place)
    }
  }

  private static let pieces = ["a", "bc", "\n", "\r", "\r\n", "é", "名", "😀", "\u{FEFF}", "some longer words"]

  private func randomText(_ random: inout Random, pieces count: Int) -> [UInt8] {
    (0..<random.below(count + 1)).flatMap { _ in random.pick(Self.pieces).utf8 }
  }

  /// Every place that a position can name, worked out from the standard library's own views.
  private func places(in bytes: [UInt8], _ encoding: PositionEncoding) -> [(offset: Int, position: Position)] {
    var result = [(offset: 0, position: Position(line: 0, character: 0))]
    let scalars = Array(String(decoding: bytes, as: UTF8.self).unicodeScalars)
    var (offset, position) = result[0]
    for (index, scalar) in scalars.enumerated() {
      offset += scalar.utf8.count
      if scalar == "\r", scalars.dropFirst(index + 1).first == "\n" { continue }
      position.character += encoding == .utf8 ? scalar.utf8.count : encoding == .utf16 ? scalar.utf16.count : 1
      if scalar == "\n" || scalar == "\r" { position = Position(line: position.line + 1, character: 0) }
      result.append((offset, position))
    }
    return result
  }

  @Test(arguments: 1...4) func ropeEqualsAnArray(seed: Int) throws {
    var random = Random(seed: seed)
    var rope = Rope(tree: SummaryTree(leafCapacity: 12, fanOut: 4))
    var model: [UInt8] = []
    for _ in 0..<150 * Project.effort {
      let snapshot = rope
      let snapshotModel = model
      let start = random.below(model.count + 1)
      let range = rope.scalars(covering: start..<start + random.below(random.pick([1, 4, 30, 400])))
      let new = randomText(&random, pieces: random.pick([1, 3, 60]))
      rope.replace(range, with: new)
      model.replaceSubrange(range, with: new)

      try #require(rope.tree.brokenInvariant == nil)
      try #require(rope.bytes(in: rope.all) == model)
      try #require(snapshot.bytes(in: snapshot.all) == snapshotModel)
      let encoding = random.pick(PositionEncoding.allCases)
      let places = places(in: model, encoding)
      try #require(rope.lineCount - 1 == places.last?.position.line)
      var counter = PositionCounter(rope, encoding)
      for (offset, position) in places where random.oneIn(20) {
        try #require(rope.position(at: offset, encoding) == position)
        try #require(counter.position(at: offset) == position)
        try #require(rope.locate(position, encoding) == (offset, false))
      }
    }
  }

  @Test(arguments: ["\r\n", "é", "😀"]) func unitAcrossTwoChunksIsLikeOneInOne(unit: String) {
    for padding in 0..<30 {
      let bytes = Array((String(repeating: "a", count: padding) + unit + "bbbbbbbbbbbb").utf8)
      let cut = Rope(tree: SummaryTree(bytes, leafCapacity: 8, fanOut: 4))
      let whole = Rope(validUTF8: bytes)
      #expect(cut.tree.summary == whole.tree.summary)
      #expect(cut.all.allSatisfy { cut.position(at: $0, .utf16) == whole.position(at: $0, .utf16) })
    }
  }

  @Test func positionsClampAndSnap() {
    let rope = Rope("a😀\r\nb")
    #expect(rope.locate(Position(line: 0, character: .max), .utf16) == (5, false))
    #expect(rope.locate(Position(line: .max, character: 0), .utf16) == (8, false))
    #expect(rope.locate(Position(line: 0, character: 2), .utf16) == (1, true))
    #expect(rope.locate(Position(line: 0, character: 3), .utf8) == (1, true))
  }

  @Test func editBuildsFewNodesHoweverLargeTheText() {
    let counts = [1 << 16, 1 << 22].map { size in
      let before = Rope(validUTF8: Array(repeating: 0x61, count: size))
      var after = before
      after.replace(size / 2..<size / 2, with: [0x62])
      return after.tree.nodeCount(notSharedWith: before.tree)
    }
    #expect(counts.allSatisfy { $0 <= 12 })
  }

  @Test(arguments: 1...3) func wholeTextBecomesOneSmallEdit(seed: Int) throws {
    var random = Random(seed: seed)
    for _ in 0..<100 {
      var rope = Rope(validUTF8: randomText(&random, pieces: 12))
      var target = rope
      let range = random.range(in: rope, longest: 6)
      let new = randomText(&random, pieces: 2)
      target.replace(range, with: new)
      let difference = rope.difference(to: target.bytes(in: target.all))
      try #require(difference.bytes.count <= new.count && rope.scalars(covering: difference.range) == difference.range)
      rope.replace(difference.range, with: difference.bytes)
      try #require(rope.bytes(in: rope.all) == target.bytes(in: target.all))
    }
  }

  @Test(arguments: 1...4) func editMapAddsUpToItsEdits(seed: Int) throws {
    var random = Random(seed: seed)
    let original = Array(0..<2000)
    var current = original
    var map = EditMap()
    for _ in 0..<150 {
      let start = random.below(current.count + 1)
      let edit = TextEdit(old: start..<min(current.count, start + random.below(6)), newLength: random.below(6))
      current.replaceSubrange(edit.old, with: Array(repeating: -1, count: edit.newLength))
      map.append(edit)

      var replayed = original
      for edit in map.edits { replayed.replaceSubrange(edit.old, with: current[edit.new]) }
      try #require(replayed == current)
      try #require(
        map.survivors(of: original.indices).allSatisfy { original[$0.old] == current[$0.old.shifted(by: $0.distance)] })
    }
    #expect(map.hunks.count == 64)
  }

  @Test(arguments: 1...4) func tokenStoreEqualsAKindPerByte(seed: Int) throws {
    var random = Random(seed: seed)
    let kinds = [TokenKind.plain, .unknown, TokenKind("string"), TokenKind("comment")]
    func tokens(_ model: [TokenKind], in range: Range<Int>) -> [Token] {
      range.reduce(into: []) { $0.add($1..<$1 + 1, model[$1]) }
    }
    var store = TokenStore(length: 1500)
    var model = Array(repeating: TokenKind.unknown, count: 1500)
    for _ in 0..<120 {
      let start = random.below(model.count + 1)
      let range = start..<min(model.count, start + random.below(random.pick([3, 40, 600])))
      if random.oneIn(2) {
        let old = model
        for index in range { model[index] = random.pick(kinds) }
        let changes = store.paint(range, with: tokens(model, in: range))
        try #require(changes.flatMap { $0 } == range.filter { old[$0] != model[$0] })
      } else {
        let edit = TextEdit(old: range, newLength: random.below(range.count + 5))
        let fill = model.isEmpty ? .plain : model[max(0, start - 1)]
        store.apply(edit)
        model.replaceSubrange(range, with: Array(repeating: fill, count: edit.newLength))
      }
      try #require(store.length == model.count && store.tokens(in: model.indices) == tokens(model, in: model.indices))
    }
  }

  @Test func tokenLongerThanARunStaysOne() {
    var store = TokenStore(length: 200_000)
    store.paint(5..<190_000, with: [Token(5..<190_000, TokenKind("comment"))])
    store.apply(TextEdit(old: 70_000..<70_000, newLength: 1))
    #expect(store.tokens(in: 5..<190_001) == [Token(5..<190_001, TokenKind("comment"))])
  }
}
