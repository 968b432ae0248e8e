import JSON
import Platform
import Resources

extension Theme {
  private struct File: Decodable {
    let format: Int
    let extends: String?
    let colors: [String: String]?
    let styles: [String: String]?
    let font: Font?
  }

  /// The built-in themes, and those in `folder`.
  package static func names(in folder: String?) -> [String] {
    let builtIn = SourceFile.builtInPaths.filter { $0.hasPrefix("themes/") }
    return Set((builtIn + files(in: folder)).map(name(ofFile:))).sorted()
  }

  /// A theme by its name, or by the path of its file. One in `folder` comes before a built-in one.
  package init(_ reference: String, folder: String?) throws(Problem) {
    try self.init(Self.find(reference, in: folder, read: SourceFile.init(reading:)), folder: folder, depth: 0)
  }

  package init(_ file: SourceFile, folder: String? = nil, depth: Int = 0) throws(Problem) {
    guard depth < 16 else { throw Problem("themes extend each other in a cycle", in: file.path) }
    guard let contents = try Self.contents(ofOwn: file) else {
      try self.init(foreign: file)
      return
    }
    guard contents.format == 1 else { throw Problem("this limn reads only \"format\": 1; upgrade limn", in: file.path) }
    self.init(name: "")
    if let base = contents.extends {
      // A user's `dark` can extend the built-in one.
      let baseFile = try Self.find(
        base, in: base == Self.name(ofFile: file.path) ? nil : folder, read: SourceFile.init(namedByTheme:))
      self = try Theme(baseFile, folder: folder, depth: depth + 1)
    }
    (name, font) = (Self.name(ofFile: file.path), contents.font ?? font)
    for (key, value) in contents.colors ?? [:] {
      guard let part = Part(rawValue: key) else {
        throw Problem(
          "there is no colour '\(key)'.\(suggestion(for: key, among: Part.allCases.map(\.rawValue)))", in: file.path)
      }
      guard let color = Color(value) else {
        throw Problem("colors.\(key): '\(value)' is no colour such as #80c0ff", in: file.path)
      }
      colors[part] = color
    }
    for (key, value) in contents.styles ?? [:] {
      do { styles[key] = try Style(value) } catch { throw Problem("styles.\(key): \(error)", in: file.path) }
    }
  }

  /// Nil for another editor's theme.
  private static func contents(ofOwn file: SourceFile) throws(Problem) -> File? {
    guard !file.isXML else { return nil }
    do { return try file.decode() as File } catch {
      let json: JSON = try file.decode()
      guard json["format"] == nil else { throw error }
      if ["tokenColors", "include", "type"].contains(where: { json[$0] != nil }) { return nil }
      throw Problem("a theme needs \"format\": 1, or else \"tokenColors\" as VS Code's have", in: file.path)
    }
  }

  private static func find(_ reference: String, in folder: String?, read: (String) throws(Problem) -> SourceFile)
    throws(Problem) -> SourceFile
  {
    if let path = files(in: folder).first(where: { name(ofFile: $0) == reference }) {
      return try read(path)
    }
    if let file = SourceFile(builtIn: "themes/\(reference).json") { return file }
    if reference.contains("/") || Files.exists(reference) { return try read(reference) }
    let hint = suggestion(for: reference, among: names(in: folder))
    throw Problem("there is no theme '\(reference)'.\(hint) 'limn themes' lists them")
  }

  private static func files(in folder: String?) -> [String] {
    guard let folder else { return [] }
    return ((try? Files.list(folder)) ?? []).filter { name(ofFile: $0) != $0 }.map { "\(folder)/\($0)" }
  }

  static func name(ofFile path: String) -> String {
    let name = Files.name(of: path)
    return String(name.dropLast([".json", ".jsonc", ".tmtheme"].first(where: name.lowercased().hasSuffix)?.count ?? 0))
  }
}

extension SourceFile {
  /// Themes come from strangers, and a device or a pipe might never end.
  init(namedByTheme path: String) throws(Problem) {
    guard Files.kind(of: path) != .other else { throw Problem("a theme can build only on a regular file", in: path) }
    try self.init(reading: path)
  }

}
