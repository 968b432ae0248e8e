/// Reads many small, nearby pieces of a rope, mostly without a search or a copy.
package struct RopeReader {
  package let rope: Rope
  private var chunk: (bytes: [UInt8], start: Int) = ([], 0)

  package init(_ rope: Rope) { self.rope = rope }

  package mutating func bytes(in range: Range<Int>) -> ArraySlice<UInt8> {
    if !chunk.bytes.indices.encloses(range.shifted(by: -chunk.start)) {
      chunk = rope.chunk(at: range.lowerBound)
      if !chunk.bytes.indices.encloses(range.shifted(by: -chunk.start)) { return rope.bytes(in: range)[...] }
    }
    return chunk.bytes[range.shifted(by: -chunk.start)]
  }
}
