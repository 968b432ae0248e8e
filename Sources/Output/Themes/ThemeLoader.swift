import JSON
import Platform
import Resources

/// Finds themes by name, tells their formats apart, and reads those in limn's own format.
struct ThemeLoader {
  /// A theme in limn's own format, as its file has it.
  private struct OwnTheme: Decodable {
    let format: Int
    let extends: String?
    let colors: [String: String]?
    let styles: [String: String]?
    let font: Theme.Font?
  }

  /// A JSON file with any of these keys, and without `format`, is taken for a VS Code theme.
  private static let visualStudioCodeKeys = ["tokenColors", "settings", "semanticTokenColors", "include", "type"]

  /// The folder of the user's themes, which come before the built-in ones.
  let folder: String?

  /// The sorted names of all themes.
  var names: [String] {
    let builtIn = SourceFile.builtInPaths.filter { $0.hasPrefix("themes/") && $0.hasSuffix(".json") }
    return Set((builtIn + userPaths).map(ThemeFiles.themeName)).sorted()
  }

  /// Loads a theme by its name, or by the path of its file.
  func theme(_ reference: String) throws(Problem) -> Theme {
    try theme(in: file(for: reference))
  }

  /// Loads a theme in any format. `depth` counts the themes that have led here by extending one another.
  func theme(in file: SourceFile, depth: Int = 0) throws(Problem) -> Theme {
    guard depth < ThemeFiles.chainLimit else { throw Problem("themes extend each other in a cycle", in: file.path) }
    let name = ThemeFiles.themeName(of: file.path)
    guard let own = try Self.ownTheme(in: file) else {
      return TextMateImporter(try TextMateTheme(file)).theme(named: name)
    }
    guard own.format == 1 else { throw Problem("this limn reads only \"format\": 1; upgrade limn", in: file.path) }

    var base: Theme?
    if let baseName = own.extends {
      // A theme that extends its own name, such as a user's `dark`, means the built-in one.
      let finder = baseName == name ? ThemeLoader(folder: nil) : self
      base = try theme(in: finder.file(for: baseName), depth: depth + 1)
    }
    var imported = base?.imported
    imported?.overriddenNames.formUnion((own.styles ?? [:]).keys)
    return Theme(
      name: name,
      colors: try Self.colors(of: own, over: base, path: file.path),
      styles: try Self.styles(of: own, over: base, path: file.path),
      font: own.font ?? base?.font,
      imported: imported,
      warnings: (base?.warnings ?? []) + Misspellings.warnings(about: file))
  }

  private var userPaths: [String] {
    guard let folder, let names = try? Files.list(folder) else { return [] }
    return names.filter { ThemeFiles.themeName(of: $0) != $0 }.map { "\(folder)/\($0)" }
  }

  /// Returns the file that a name or a path stands for.
  private func file(for reference: String) throws(Problem) -> SourceFile {
    if let path = userPaths.first(where: { ThemeFiles.themeName(of: $0) == reference }) {
      return try SourceFile(reading: path)
    }
    if let builtIn = SourceFile(builtIn: "themes/\(reference).json") { return builtIn }
    if reference.contains("/") || Files.exists(reference) {
      return try SourceFile(reading: Locations.expandingHome(reference))
    }
    let hint = suggestion(for: reference, among: names)
    throw Problem("there is no theme '\(reference)'.\(hint) 'limn themes' lists them")
  }

  /// Decodes a theme in limn's own format. It returns nil for another editor's theme.
  private static func ownTheme(in file: SourceFile) throws(Problem) -> OwnTheme? {
    guard !PropertyList.isXML(file) else { return nil }
    do { return try file.decode() as OwnTheme } catch {
      let json: JSON = try file.decode()
      guard json["format"] == nil else { throw error }
      if visualStudioCodeKeys.contains(where: { json[$0] != nil }) { return nil }
      throw Problem("a theme needs \"format\": 1, or else \"tokenColors\" as VS Code's have", in: file.path)
    }
  }

  private static func colors(of own: OwnTheme, over base: Theme?, path: String) throws(Problem) -> [Theme.Part: Color] {
    var colors = base?.colors ?? [:]
    for (key, value) in own.colors ?? [:] {
      guard let part = Theme.Part(rawValue: key) else {
        let hint = suggestion(for: key, among: Theme.Part.allCases.map(\.rawValue))
        throw Problem("there is no colour '\(key)'.\(hint)", in: path)
      }
      guard let color = Color(value) else {
        throw Problem("colors.\(key): '\(value)' is no colour such as #80c0ff", in: path)
      }
      colors[part] = color
    }
    return colors
  }

  private static func styles(of own: OwnTheme, over base: Theme?, path: String) throws(Problem) -> [String: Style] {
    var styles = base?.styles ?? [:]
    for (key, value) in own.styles ?? [:] {
      do { styles[key] = try Style(value) } catch { throw Problem("styles.\(key): \(error)", in: path) }
    }
    return styles
  }
}
