import JSON
import Platform
import Resources

/// A theme that is made for TextMate's scopes, read from a VS Code theme with all that it includes, or from a
/// `.tmTheme`.
struct TextMateTheme {
  /// Settings, such as `foreground` and `fontStyle`, for some scopes.
  struct Rule {
    /// The scopes to which the rule applies, with all that are below them.
    let scopes: [String]
    let settings: JSON

    /// Each of `selectorLists` has selectors that are separated by commas.
    init(selectorLists: [String], settings: JSON) {
      scopes = selectorLists.flatMap { $0.split(separator: ",") }.compactMap(Self.scope)
      self.settings = settings
    }

    /// Reads one element of a VS Code theme's `tokenColors`, whose `scope` is a string or an array of them.
    init(_ json: JSON) {
      let scopes = json["scope"].map { $0.elements ?? [$0] } ?? []
      self.init(selectorLists: scopes.compactMap(\.string), settings: json["settings"] ?? [:])
    }

    /// Returns the scope that a selector names, without what it excludes after ` - `. A selector that needs an
    /// enclosing scope cannot be judged from a token's name, and gives nil.
    private static func scope(of selector: Substring) -> String? {
      let words = selector.split(whereSeparator: \.isWhitespace)
      guard let first = words.first, words.count == 1 || words[1] == "-" else { return nil }
      return String(first)
    }
  }

  /// VS Code's colours for the parts of the editor, as an object.
  private(set) var editorColors: JSON = [:]
  /// The rules in the order in which they are written. Those of an included file come first.
  private(set) var rules: [Rule] = []
  /// VS Code's `type`, such as `light` or `dark`.
  private(set) var type: String?

  /// Reads a file. `depth` counts the themes that have led here by including one another.
  init(_ file: SourceFile, depth: Int = 0) throws(Problem) {
    guard depth < ThemeFiles.chainLimit else { throw Problem("themes include each other in a cycle", in: file.path) }
    guard !ThemeFiles.isXML(file) else {
      rules = try PropertyListTheme.rules(in: file)
      return
    }
    let json: JSON = try file.decode()
    // `tokenColors` is either an array of rules, or the path of a file that has them.
    for case let path? in [json["include"]?.string, json["tokenColors"]?.string] {
      let included = try ThemeFiles.readBase(at: Files.join(Files.folder(of: file.path), path))
      include(try TextMateTheme(included, depth: depth + 1))
    }
    for member in json["colors"]?.members ?? [] { editorColors[member.name] = member.value }
    rules += (json["tokenColors"]?.elements ?? []).map(Rule.init)
    if let ownType = json["type"]?.string { type = ownType }
  }

  /// Takes another theme's rules. Its colours and its type count only if no theme before it had any.
  private mutating func include(_ other: TextMateTheme) {
    if editorColors == [:] { editorColors = other.editorColors }
    if type == nil { type = other.type }
    rules += other.rules
  }

  /// The settings of a `.tmTheme` for the editor as a whole, which are in a rule that has no scope.
  var generalSettings: JSON? { rules.first { $0.scopes.isEmpty && $0.settings["background"] != nil }?.settings }

  /// Returns one setting for a scope. It comes from the longest selector that has it, and among those from the last.
  func setting(_ key: String, forScope scope: String) -> String? {
    let dottedScope = scope + "."
    var best: String?
    var bestLength = 0
    for rule in rules {
      for selector in rule.scopes where dottedScope.hasPrefix(selector + ".") && selector.count >= bestLength {
        guard let value = rule.settings[key]?.string else { continue }
        best = value
        bestLength = selector.count
      }
    }
    return best
  }
}
