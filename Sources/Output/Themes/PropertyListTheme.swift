import JSON
import Resources

/// A `.tmTheme` file, which is a property list in XML.
struct PropertyListTheme: Decodable {
  private struct Item: Decodable {
    let scope: String?
    let settings: [String: String]?
  }

  private let settings: [Item]

  static func rules(in file: SourceFile) throws(Problem) -> [TextMateTheme.Rule] {
    let theme: Self = try PropertyList.decode(file, kind: ".tmTheme", content: "an array 'settings'")
    return theme.settings.map { item in
      let settings = JSON.object((item.settings ?? [:]).map { .init($0.key, .string($0.value)) })
      return TextMateTheme.Rule(selectorLists: item.scope.map { [$0] } ?? [], settings: settings)
    }
  }
}
