import Text

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reads property lists in XML, as TextMate's themes and grammars are.
package enum PropertyList {
  /// The marks around a piece of XML markup.
  private struct Markup: Equatable {
    static let startTag = Markup(open: "<", close: ">")
    static let endTag = Markup(open: "</", close: ">")
    /// Every kind but the start tag. Where one opening mark starts with another, the longer comes first.
    static let others = [
      Markup(open: "<!--", close: "-->"), Markup(open: "<![CDATA[", close: "]]>"), Markup(open: "<?", close: "?>"),
      Markup(open: "<!", close: ">"), endTag,
    ]

    let open: String
    let close: String
  }

  /// Foundation's reader recurses with no limit, so a file that nests deeper than any real one never reaches it.
  private static let depthLimit = 64

  /// Whether a file starts as XML does.
  package static func isXML(_ file: SourceFile) -> Bool { file.bytes.first { $0 > .space } == UInt8(ascii: "<") }

  /// Decodes a file. In messages, `kind` names the kind of file, and `content` what it should have.
  package static func decode<Value: Decodable>(
    _ file: SourceFile, kind: String, content: String
  ) throws(Problem) -> Value {
    guard elementDepth(of: file.bytes) <= depthLimit else {
      throw Problem("this \(kind) nests too deeply", in: file.path)
    }
    guard let value = try? PropertyListDecoder().decode(Value.self, from: Data(file.bytes)) else {
      throw Problem("this is no \(kind): expected a property list with \(content)", in: file.path)
    }
    return value
  }

  /// Returns how deeply the elements of an XML text nest.
  private static func elementDepth(of bytes: [UInt8]) -> Int {
    var rest = bytes[...]
    var depth = 0
    var deepest = 0
    while let start = rest.firstIndex(of: UInt8(ascii: "<")) {
      let markup = Markup.others.first { bytes[start...].starts(with: $0.open.utf8) } ?? .startTag
      rest = bytes[start...].dropFirst(markup.open.utf8.count)
      while !rest.isEmpty, !rest.starts(with: markup.close.utf8) { rest.removeFirst() }
      let closesItself = bytes[rest.startIndex - 1] == UInt8(ascii: "/")
      if markup == .startTag, !closesItself { depth += 1 }
      if markup == .endTag { depth = max(0, depth - 1) }
      deepest = max(deepest, depth)
    }
    return deepest
  }
}
