import Platform
import Resources

/// What the readers of all theme formats know about files.
enum ThemeFiles {
  /// A chain of themes that build on one another is taken for a cycle at this length. Real ones have two or three.
  static let chainLimit = 16
  private static let extensions = [".json", ".jsonc", ".tmtheme"]

  /// Returns the name of the theme in a file, which is the file's name without a theme's extension.
  static func themeName(of path: String) -> String {
    let name = Files.name(of: path)
    let suffix = extensions.first(where: name.lowercased().hasSuffix) ?? ""
    return String(name.dropLast(suffix.count))
  }

  /// Reads a file that a theme names. Themes come from strangers, and a device or a pipe might never end.
  static func readBase(at path: String) throws(Problem) -> SourceFile {
    guard Files.kind(of: path) != .other else { throw Problem("a theme can build only on a regular file", in: path) }
    return try SourceFile(reading: path)
  }
}
