import JSON
import Resources
import Tokens

/// Finds the names in a theme that are probably typing mistakes.
///
/// They are no errors, since users' queries and editors can give tokens names of their own.
enum Misspellings {
  private static let keys = ["format", "extends", "colors", "styles", "font"]

  /// Returns a warning for each name that limn does not know, but that is near to one that it knows.
  static func warnings(about file: SourceFile) -> [Problem] {
    guard !file.isBuiltIn, let json: JSON = try? file.decode() as JSON else { return [] }
    var warnings: [Problem] = []
    for key in json.members?.map(\.name) ?? [] where !keys.contains(key) {
      let hint = suggestion(for: key, among: keys)
      if !hint.isEmpty { warnings.append(Problem("a theme has no '\(key)'.\(hint)", in: file.path)) }
    }
    for name in json["styles"]?.members?.map(\.name) ?? [] where !vocabulary.contains(name) {
      guard let meant = nearestTokenName(to: name) else { continue }
      warnings.append(Problem("no built-in token is named '\(name)'. Did you mean '\(meant)'?", in: file.path))
    }
    return warnings
  }

  /// Mends a name part by part. As wholes, any two long names of one family would be near each other.
  private static func nearestTokenName(to name: String) -> String? {
    var mended: [String] = []
    for part in name.split(separator: ".") {
      let choices = vocabulary.map { $0.split(separator: ".").map(String.init) }
        .filter { $0.dropLast().elementsEqual(mended) }.compactMap(\.last)
      guard let nearest = nearestWord(to: String(part), among: choices) else { return nil }
      mended.append(nearest)
    }
    return mended.isEmpty ? nil : mended.joined(separator: ".")
  }
}
