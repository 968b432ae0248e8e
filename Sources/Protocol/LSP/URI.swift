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

/// Replaces each `%XX` by its byte. A `%` that starts no escape stays.
private func decodingEscapes(_ encoded: ArraySlice<UInt8>) -> [UInt8] {
  var rest = encoded
  var bytes: [UInt8] = []
  while let byte = rest.popFirst() {
    if byte == UInt8(ascii: "%"), let escaped = UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) {
      bytes.append(escaped)
      rest = rest.dropFirst(2)
    } else {
      bytes.append(byte)
    }
  }
  return bytes
}
