#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The `file` URI of a path.
package func uri(ofAbsolutePath path: String) -> String {
  var components = URLComponents()
  components.path = path
  return "file://" + components.percentEncodedPath
}

/// The file that a URI names, or its last parts for other schemes.
///
/// `URL` and `URLComponents` are too strict for what editors send. They decode no escape in a path that also holds a
/// character that should have been escaped, as `/[id]/a%20b.ts` does, and they give an empty path if the escapes are
/// not UTF-8. FoundationEssentials offers no other way to decode escapes.
package func path(ofURI uri: String) -> String {
  guard let colon = uri.utf8.firstIndex(of: UInt8(ascii: ":")) else { return uri }
  let afterScheme = uri.utf8[colon...].dropFirst()
  var path = Array(afterScheme.prefix { !"?#".utf8.contains($0) })[...]
  let hasHost = path.starts(with: "//".utf8)
  if hasHost { path = path.dropFirst(2).drop { $0 != UInt8(ascii: "/") } }
  return String(decoding: decodingEscapes(path), as: UTF8.self)
}

/// What a URI names, for comparing two of them. Editors and servers differ in what they escape, and in how they write
/// the local host. Names are compared byte by byte, since two files can differ only in Unicode composition, and Swift
/// counts such strings as equal.
package struct URIKey: Hashable, Sendable {
  /// The scheme and the host, in lower case.
  private let origin: [UInt8]
  private let path: [UInt8]
  /// The query and the fragment, which tell the cells of a notebook apart.
  private let suffix: [UInt8]

  package init(_ uri: String) {
    let bytes = Array(uri.utf8)
    let suffixStart = bytes.firstIndex { "?#".utf8.contains($0) } ?? bytes.count
    let schemeEnd = bytes[..<suffixStart].firstIndex(of: UInt8(ascii: ":")).map { $0 + 1 } ?? 0
    var rest = bytes[schemeEnd..<suffixStart]
    var host = ""
    if rest.starts(with: "//".utf8) {
      let written = rest.dropFirst(2).prefix { $0 != UInt8(ascii: "/") }
      rest = rest[written.endIndex...]
      host = String(decoding: decodingEscapes(written), as: UTF8.self).lowercased()
    }
    let scheme = String(decoding: bytes[..<schemeEnd], as: UTF8.self).lowercased()
    origin = Array((scheme == "file:" && host == "localhost" ? scheme : scheme + host).utf8)
    path = decodingEscapes(rest)
    suffix = decodingEscapes(bytes[suffixStart...])
  }

  /// Whether this names a file on this machine.
  package var isLocalFile: Bool { origin.elementsEqual("file:".utf8) }

  /// How many bytes of this path a folder's path has. The result is nil if the folder does not hold this.
  package func depth(in folder: URIKey) -> Int? {
    let slash = UInt8(ascii: "/")
    let prefix = folder.path.last == slash ? folder.path : folder.path + [slash]
    return origin == folder.origin && path.starts(with: prefix) ? prefix.count : nil
  }
}

/// Replaces each `%XX` by its byte. A `%` that starts no escape stays.
private func decodingEscapes(_ encoded: ArraySlice<UInt8>) -> [UInt8] {
  var rest = encoded
  var bytes: [UInt8] = []
  while let byte = rest.popFirst() {
    let digits = byte == UInt8(ascii: "%") ? rest.prefix(2).compactMap { Character(.init($0)).hexDigitValue } : []
    if digits.count == 2 {
      bytes.append(UInt8(digits[0] << 4 | digits[1]))
      rest = rest.dropFirst(2)
    } else {
      bytes.append(byte)
    }
  }
  return bytes
}
