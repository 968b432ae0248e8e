/// Reads many small, nearby pieces of a rope, mostly without a search or a copy.
package struct RopeReader {
  package let rope: Rope
  /// The chunk of the rope that was read last.
  private var chunk: [UInt8] = []
  private var chunkStart = 0

  package init(_ rope: Rope) { self.rope = rope }

  package mutating func bytes(in range: Range<Int>) -> ArraySlice<UInt8> {
    if !chunkHolds(range) {
      (chunk, chunkStart) = rope.chunk(at: range.lowerBound)
      if !chunkHolds(range) { return rope.bytes(in: range)[...] }
    }
    return chunk[range.shifted(by: -chunkStart)]
  }

  @inline(__always) private func chunkHolds(_ range: Range<Int>) -> Bool {
    chunk.indices.encloses(range.shifted(by: -chunkStart))
  }
}
