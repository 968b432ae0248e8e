/// A way to write listings. Several can share one header and footer.
package protocol Format: Sendable {
  var fileExtension: String { get }
  var header: [UInt8] { get }
  var footer: [UInt8] { get }
  /// With `title`, the listing is one of several, and says which file it is. `index` counts them from 0.
  func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8]
}

extension Format {
  package var header: [UInt8] { [] }
  package var footer: [UInt8] { [] }
}

extension [Listing.Line] {
  /// A line's number, padded to the width of the last.
  func label(for line: Listing.Line) -> String {
    let digits = String(line.number)
    return String(repeating: " ", count: Swift.max(0, Swift.max(3, String(last?.number ?? 0).count) - digits.count))
      + digits
  }
}
