import JSON
import Platform
import Resources

/// A theme that is made for TextMate's scopes, read from a VS Code theme with all that it includes, or from a
/// `.tmTheme`.
struct TextMateTheme {
  /// Settings, such as `foreground` and `fontStyle`, for some scopes.
  struct Rule {
    /// Each of these has selectors that are separated by commas. A rule with none is for the editor as a whole.
    let selectorLists: [String]
    let settings: JSON

    init(selectorLists: [String], settings: JSON) {
      self.selectorLists = selectorLists.filter { !$0.allSatisfy(\.isWhitespace) }
      self.settings = settings
    }

    /// Reads one element of a VS Code theme's `tokenColors`, whose `scope` is a string or an array of them.
    init(_ json: JSON) {
      let scopes = json["scope"].map { $0.elements ?? [$0] } ?? []
      self.init(selectorLists: scopes.compactMap(\.string), settings: json["settings"] ?? [:])
    }
  }

  /// The key of each part's colour in a VS Code theme's `colors`.
  private static let editorKeys: [Theme.Part: String] = [
    .background: "editor.background", .foreground: "editor.foreground", .cursor: "editorCursor.foreground",
    .selection: "editor.selectionBackground", .currentLine: "editor.lineHighlightBackground",
    .lineNumber: "editorLineNumber.foreground", .error: "editorError.foreground",
    .warning: "editorWarning.foreground", .informational: "editorInfo.foreground",
  ]
  /// The key of each part's colour in a rule that has no scope.
  private static let generalKeys: [Theme.Part: String] = [
    .background: "background", .foreground: "foreground", .cursor: "caret", .selection: "selection",
    .currentLine: "lineHighlight", .lineNumber: "gutterForeground",
  ]

  let path: String
  /// The rules in the order in which they are written. Those of an included file come first.
  private(set) var rules: [Rule] = []
  /// The members of `semanticTokenColors`, in the same order.
  private(set) var semanticColors: [JSON.Member] = []
  /// VS Code's `semanticHighlighting`.
  private(set) var wantsSemanticColors: Bool?
  /// VS Code's `type`, such as `light` or `dark`.
  private(set) var type: String?
  private var editorColors: [Theme.Part: String] = [:]

  init(_ file: SourceFile) throws(Problem) {
    path = file.path
    try add(file, depth: 0)
  }

  /// Returns the colour of a part as it is written. A rule with no scope counts if the editor's colours lack the part.
  func color(of part: Theme.Part) -> String? { editorColors[part] ?? Self.generalColor(of: part, in: rules) }

  /// Lays a file over what has been read. `depth` counts the themes that have led here by including one another.
  private mutating func add(_ file: SourceFile, depth: Int) throws(Problem) {
    guard depth < ThemeFiles.chainLimit else { throw Problem("themes include each other in a cycle", in: file.path) }
    guard !PropertyList.isXML(file) else { return addTextMateRules(try PropertyListTheme.rules(in: file)) }
    func neighbour(_ path: String) throws(Problem) -> SourceFile {
      try SourceFile(reading: Files.join(Files.folder(of: file.path), path))
    }

    let json: JSON = try file.decode()
    if let path = json["include"]?.string { try add(neighbour(path), depth: depth + 1) }
    for (part, key) in Self.editorKeys {
      if let color = json["colors"]?[key]?.string { editorColors[part] = color }
    }
    // `tokenColors` is either an array of rules, or the path of a file that has them.
    if let path = json["tokenColors"]?.string { try add(neighbour(path), depth: depth + 1) }
    rules += (json["tokenColors"]?.elements ?? []).map(Rule.init)
    // A theme with `settings` is a `.tmTheme` that is written as JSON.
    addTextMateRules((json["settings"]?.elements ?? []).map(Rule.init))
    semanticColors += json["semanticTokenColors"]?.members ?? []
    if case .bool(let isWanted) = json["semanticHighlighting"] { wantsSemanticColors = isWanted }
    type = json["type"]?.string ?? type
  }

  /// Adds the rules of a `.tmTheme`, in which a rule with no scope is the place for the editor's colours.
  private mutating func addTextMateRules(_ added: [Rule]) {
    rules += added
    for part in Self.generalKeys.keys {
      if let color = Self.generalColor(of: part, in: added) { editorColors[part] = color }
    }
  }

  private static func generalColor(of part: Theme.Part, in rules: [Rule]) -> String? {
    guard let key = generalKeys[part] else { return nil }
    return rules.filter(\.selectorLists.isEmpty).compactMap { $0.settings[key]?.string }.last
  }
}
