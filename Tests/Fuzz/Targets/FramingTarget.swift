import JSON
import JSONRPC

/// The input is four chunk sizes, and then a stream.
struct FramingTarget: FuzzTarget {
  static let name = "framing"
  static let dictionary = ["Content-Length: ", "Content-Type: a", "\r\n", "\r\n\r\n", "2147483648", "-1"]

  private static let sizeCount = 4
  private static let sizeLimit = 256

  init(_ workspace: Workspace) {}

  func seeds() -> [[UInt8]] {
    let large = JSON.request(.number(2), "a", ["b": [.string(String(repeating: "c", count: 300))]]).description
    let faults = [
      "", "content-length:2\nContent-Type: a\n\n{}", "Content-Length: x\r\n\r\n", "stray\r\n", "Content-Type: a\n\n",
      "Content-Length: \(large.utf8.count)\r\n\r\n" + large, "Content-Length: 30\r\n\r\n{}",
      "Content-Length: 900\r\n\r\n{}", "A: " + String(repeating: "a", count: 8200),
    ]
    let frame = Framer.frame(JSON.request(.number(1), "shutdown").bytes)
    return faults.map { [0, 6, 40, 255] + frame + $0.utf8 + frame }
  }

  func run(_ input: [UInt8]) throws -> Bool {
    guard input.count >= Self.sizeCount else { return false }
    let stream = input.dropFirst(Self.sizeCount)
    let whole = frames(in: stream, chunkSizes: [stream.count])
    let chunked = frames(in: stream, chunkSizes: input.prefix(Self.sizeCount).map { Int($0) + 1 })
    try check(chunked == whole, "frames do not depend on how the stream is cut")

    for case .skipped(let outline, let reason) in whole {
      let kind = Message(outline, refusedWith: ResponseError(.invalidRequest, reason)).kind
      guard case .invalid = kind else { throw BrokenPromise(description: "a skipped message counts as \(kind)") }
    }
    let bodies = whole.compactMap { if case .message(let body) = $0 { body } else { nil } }
    try check(bodies.allSatisfy { $0.count <= Self.sizeLimit }, "no message is larger than the limit")
    // A body that ends like the start of a header is taken to have too large a length.
    let sound = bodies.filter { !$0.map { $0 | 0x20 }.contains(UInt8(ascii: "c")) || $0.last == UInt8(ascii: "}") }
    let again = ArraySlice(sound.flatMap(Framer.frame))
    try check(frames(in: again, chunkSizes: [again.count]) == sound.map { .message($0) }, "framed bodies come back")
    return !bodies.isEmpty
  }

  private func frames(in stream: ArraySlice<UInt8>, chunkSizes: [Int]) -> [Framer.Frame] {
    var framer = Framer(sizeLimit: Self.sizeLimit)
    var (rest, turn, frames) = (stream, 0, [Framer.Frame]())
    while !rest.isEmpty {
      let chunk = rest.prefix(chunkSizes[turn % chunkSizes.count])
      (rest, turn) = (rest.dropFirst(chunk.count), turn + 1)
      framer.append(chunk)
      while let frame = framer.next() { frames.append(frame) }
    }
    return frames
  }
}
