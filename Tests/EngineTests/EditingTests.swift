import Editing
import Engine
import JSON
import JSONRPC
import TestSupport
import Testing
import Text

@Suite struct EditingTests {
  private func document(_ text: String, _ language: String) throws -> Document {
    let workers = ManualWorkers(Project.catalog)
    let highlighter = workers.highlighter()
    let document = highlighter.open(Rope(text), language: try Project.language(language), name: "test")
    workers.settle(highlighter)
    return document
  }

  @Test(arguments: [
    ("lua", "foo._bar = 5", "bar", "_bar"), ("lua", "_main_Test()", "Test", "_main_Test"),
    ("haskell", "f x' = x'", "'", "x'"),
    ("javascript", "$el.hide()", "el", "$el"), ("css", "a { font-size: 1px }", "size", "font-size"),
    ("html", "<style>a { font-size: 1px }</style>", "size", "font-size"),
    ("python", "# so don't stop", "t stop", "don't"),
    ("c", "s = \"two words\";", "words", "words"), ("python", "a-b", "b", "b"),
  ]) func wordIsTheLanguagesOwn(language: String, text: String, at: String, word: String) throws {
    let document = try document(text, language)
    let range = TextUnits(document).enclosingRange(at: try document.text.range(of: at).lowerBound, .word, nil)
    #expect(range.map(document.text.string) == word)
  }

  @Test func movingBackByLineStopsAfterTheIndentationFirst() throws {
    let units = TextUnits(try document("x\n   abc  d", "python"))
    #expect(Array(sequence(first: 8) { units.nextBoundary(from: $0, .line, .backward) }) == [8, 5, 2, 0])
    #expect(units.enclosingRange(at: 9, .word, nil) == nil)
  }

  @Test(arguments: TextUnit.allCases) func theFourQuestionsAgree(unit: TextUnit) throws {
    var random = Random(seed: 3)
    let pieces = ["fooBar", "_x1", " ", "  ", "\n", "\r\n", "\n\n", "# don't. Go", "'a b'", "é😀", "e\u{301}", "(", "."]
    for _ in 0..<4 * Project.effort {
      let document = try document((0..<20).map { _ in random.pick(pieces) }.joined(), "python")
      let (units, offsets) = (
        TextUnits(document), (0...document.text.count).filter { document.text.boundary(atOrBefore: $0) == $0 }
      )
      let (ends, starts) = (
        offsets.filter { units.isAtBoundary($0, unit, .forward) },
        offsets.filter { units.isAtBoundary($0, unit, .backward) }
      )
      try #require(!ends.isEmpty)
      for offset in offsets {
        try #require(units.nextBoundary(from: offset, unit, .forward) == ends.first { $0 > offset })
        try #require(units.nextBoundary(from: offset, unit, .backward) == starts.last { $0 < offset })
        guard let range = units.enclosingRange(at: offset, unit, .forward) else { continue }
        try #require(starts.contains(range.lowerBound) && range.upperBound == ends.first { $0 > offset })
        try #require(units.enclosingRange(at: range.upperBound, unit, .backward) == range)
      }
    }
  }

  /// The model tags each byte with the marks that hold it.
  @Test(arguments: 1...4) func marksEqualTaggedBytes(seed: Int) throws {
    var random = Random(seed: seed)
    let marks = Marks<Int>(blockSize: 2)
    var (bytes, grows) = (Array(repeating: Set<String>(), count: 200), [String: (start: Bool, end: Bool)]())
    func model() -> [String: Range<Int>] {
      bytes.indices.reduce(into: [:]) { all, index in
        for id in bytes[index] { all[id] = (all[id]?.lowerBound ?? index)..<index + 1 }
      }
    }
    for _ in 0..<200 * Project.effort {
      let (start, id) = (random.below(bytes.count), "m\(random.below(40))")
      let range = start..<min(bytes.count, start + 1 + random.below(12))
      switch random.below(3) {
      case 0:
        grows[id] = (random.oneIn(2), random.oneIn(2))
        for index in bytes.indices {
          if range.contains(index) { bytes[index].insert(id) } else { bytes[index].remove(id) }
        }
        marks.set(
          .init(
            id: id, range: range, growsAtStart: grows[id]?.start == true, growsAtEnd: grows[id]?.end == true, payload: 0
          ))
      case 1 where bytes.count > 50:
        let before = Set(model().keys)
        bytes.removeSubrange(range)
        try #require(Set(marks.apply(TextEdit(old: range, newLength: 0)).map(\.id)) == before.subtracting(model().keys))
      default:
        let (left, right) = (start > 0 ? bytes[start - 1] : [], bytes[start])
        let tags = left.intersection(right).union(left.filter { grows[$0]?.end == true }).union(
          right.filter { grows[$0]?.start == true })
        bytes.insert(contentsOf: Array(repeating: tags, count: range.count), at: start)
        try #require(marks.apply(TextEdit(old: start..<start, newLength: range.count)).isEmpty)
      }
      try #require(
        Dictionary(uniqueKeysWithValues: marks.touching(0..<bytes.count).map { ($0.id, $0.range) }) == model())
    }
  }

  /// Each line's text is unique, so the model finds a message's line by its text.
  @Test(arguments: 1...3) func messagesLastAsLongAsTheirLines(seed: Int) throws {
    var random = Random(seed: seed)
    var text = Rope((0..<60).map { "<\($0)>" }.joined(separator: "\n"))
    let messages = Messages(blockSize: 2)
    var alive = Set((0..<60).map { "<\($0)>" })
    for id in alive {
      messages.report(.init(id: id, range: try text.range(of: id).dropFirst(), category: .error, summary: ""), in: text)
    }
    for _ in 0..<60 {
      let (range, new) = (
        random.range(in: text, longest: random.pick([0, 0, 1, 6])), random.pick(["", "\n", "x", "x\n"])
      )
      guard !range.isEmpty || !new.isEmpty else { continue }
      text.replace(range, with: Array(new.utf8))
      let gone = alive.subtracting(text.string(in: text.all).split(separator: "\n").map(String.init))
      try #require(Set(messages.apply(TextEdit(old: range, newLength: new.utf8.count), in: text)) == gone)
      alive.subtract(gone)
      try #require(messages.all(in: text.all).map { "<" + text.string(in: $0.range) }.sorted() == alive.sorted())
    }
  }

  @Test func processorsFollowEditsAndKeepToTheirScope() throws {
    let editor = try Editor("TODO = 1 # TO DO, ask @kim at https://a.example/b.\n", "python")
    #expect(
      try [editor.name(of: "@kim"), editor.name(of: "https://a.example/b")] == ["comment.note", "string.special.url"])
    try editor.replace(" DO", with: "DO")
    #expect(try [editor.name(of: "TODO"), editor.name(of: "TODO", 1)] == ["constant", "comment.todo"])
    try editor.replace("O,", with: ",")
    #expect(try editor.name(of: "TOD", 1) == "comment")
  }

  @Test func nestedDocumentFollowsItsMark() throws {
    let editor = try Editor("q = 'select 1'\n", "python")
    try editor.request(
      "limn/setMarks", ["set": [["id": "a", "range": ["offset": 5, "length": 8], "language": "sql"]]])
    #expect(try editor.name(of: "select").hasPrefix("keyword"))
    try editor.replace("elect", with: "elected")
    #expect(try !editor.name(of: "selected").hasPrefix("keyword") && editor.name(of: "1") == "number")
    try editor.request("limn/setMarks", ["remove": ["a"]])
    #expect(try editor.name(of: "1") == "string")
  }

  @Test func lexerAloneFoldsAndSelects() throws {
    let editor = try Editor("f(\n  a(b c)\n)\n", "cmake")
    #expect(try editor.request("textDocument/foldingRange") == [["startLine": 0, "endLine": 1]])
    let selection = try editor.request("textDocument/selectionRange", ["positions": [["line": 1, "character": 4]]])
      .elements?.first
    #expect(try editor.offsets(selection?["range"]) == editor.text.range(of: "b") && selection?["parent"] != nil)
  }
}
