import JSON
import Resources

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A `.tmTheme` file, which is a property list in XML.
struct PropertyListTheme: Decodable {
  private struct Item: Decodable {
    let scope: String?
    let settings: [String: String]?
  }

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

  /// Foundation's reader recurses with no limit, so a file that nests deeper than any real theme never reaches it.
  private static let depthLimit = 64

  private let settings: [Item]

  static func rules(in file: SourceFile) throws(Problem) -> [TextMateTheme.Rule] {
    guard elementDepth(of: file.bytes) <= depthLimit else {
      throw Problem("this .tmTheme nests too deeply", in: file.path)
    }
    guard let theme = try? PropertyListDecoder().decode(Self.self, from: Data(file.bytes)) else {
      throw Problem("this is no .tmTheme: expected a property list with an array 'settings'", in: file.path)
    }
    return theme.settings.map { item in
      let settings = JSON.object((item.settings ?? [:]).map { .init($0.key, .string($0.value)) })
      return TextMateTheme.Rule(selectorLists: item.scope.map { [$0] } ?? [], settings: settings)
    }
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
