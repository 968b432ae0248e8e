import Platform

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
}
