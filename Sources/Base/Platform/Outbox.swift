/// Bytes on their way to a descriptor that does not block.
package struct Outbox {
  private var bytes: [UInt8] = []
  private var sent = 0

  package init() {}

  package var count: Int { bytes.count - sent }
  package var isEmpty: Bool { count == 0 }

  package mutating func append(_ more: [UInt8]) {
    // Sent bytes are dropped only once they outnumber the unsent ones, so that copying takes linear time in all.
    if sent > count {
      bytes = Array(bytes[sent...])
      sent = 0
    }
    if bytes.isEmpty { bytes = more } else { bytes += more }
  }

  /// Sends as much as the descriptor takes now.
  package mutating func flush(to descriptor: Descriptor) throws(SystemError) {
    while !isEmpty {
      let count = try descriptor.write(some: bytes[sent...])
      if count == 0 { return }
      sent += count
    }
    bytes = []
    sent = 0
  }
}
