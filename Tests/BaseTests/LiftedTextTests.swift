import JSON
import TestSupport
import Testing

@Suite struct LiftedTextTests {
  private func body(text: String) -> [UInt8] {
    Array(#"{"a": ["\"text\"", "text"], "b": {"text" : "\#(text)", "c": 1}}"#.utf8)
  }

  @Test(arguments: 0..<20)
  func textIsWhatTheDecoderReads(seed: Int) throws {
    var random = Random(seed: seed)
    let pieces = [
      #"\n"#, #"\r\t"#, #"\""#, #"\\"#, #"\/"#, #"\b\f"#, #"\u0000"#, #"\u00E9"#, #"\ud83d\ude00"#, "é", "😀",
      "plain words", "/",
    ]
    let body = body(text: (0..<4000).map { _ in random.pick(pieces) }.joined())
    let lifted = try #require(LiftedText(from: body))
    #expect(try lifted.bytes == JSON.decode(JSON.self, from: body)["b"]?["text"]?.string.map { Array($0.utf8) })
    #expect(try JSON.decode(JSON.self, from: lifted.rest)["b"] == ["c": 1, "text": .string(LiftedText.placeholder)])
  }

  @Test(arguments: ["\n", #"\x"#, #"\u12"#, #"\u+123"#, #"\ud83d"#, #"\ude00"#, #"\ud83d\u0041"#])
  func malformedTextIsLeftToTheDecoder(ending: String) {
    #expect(LiftedText(from: body(text: String(repeating: "a", count: 9000) + ending)) == nil)
  }
}
