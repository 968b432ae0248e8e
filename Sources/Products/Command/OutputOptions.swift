import Platform
import Rendering
import Resources
import Themes

/// Where output gets its themes.
protocol ThemeSource {
  /// The theme that the user's settings name.
  var usersTheme: String? { get }
  func theme(_ reference: String) throws(UsageError) -> Theme
}

/// What the command line and the environment say about how output looks.
struct OutputOptions: Sendable {
  /// No editor offers wider tabs, so a larger number is a mistake.
  private static let tabWidthLimit = 64
  /// This leaves room to count the lines of any text from there.
  private static let firstLineLimit = Int(Int32.max)

  let formatName: String
  let firstLine: Int
  private(set) var layout = Layout()
  private let theme: Theme
  private let darkTheme: Theme?
  private let depth: ANSIFormat.Depth?
  private let isForTerminal: Bool
  private let isPage: Bool
  private let isBare: Bool
  private let classStyle: ClassStyle?
  private let showsScopes: Bool

  init(_ arguments: Arguments, _ themes: some ThemeSource, formatName: String? = nil) throws {
    self.formatName = formatName ?? arguments["format"] ?? "ansi"
    isPage = arguments.has("page")
    isBare = arguments.has("bare")
    if isPage, isBare { throw UsageError("--bare leaves no room for --page") }
    let usesClasses = arguments.has("classes") || arguments.has("class-style") || arguments.has("css")
    classStyle = usesClasses ? arguments["class-style"].flatMap(ClassStyle.init) ?? .limn : nil
    firstLine = try arguments.number("first-line", in: 1...Self.firstLineLimit) ?? 1
    showsScopes = arguments.has("scopes")
    if showsScopes, self.formatName != "json" { throw UsageError("--scopes needs --format json") }
    isForTerminal = !arguments.has("output-dir") && Descriptor.standardOutput.isTerminal
    let terminal = TerminalLook(arguments, isForTerminal: isForTerminal)
    depth = terminal.depth

    let chosen = arguments["theme"] ?? themes.usersTheme
    let usual =
      switch self.formatName {
      case "ansi": terminal.usualTheme
      case "svg": "dark"
      default: "light"
      }
    let followsReader = chosen == nil && self.formatName == "html" && (isPage || usesClasses)
    let needsDarkTheme = followsReader || arguments.has("dark-selector")
    theme = try themes.theme(chosen ?? usual)
    darkTheme = try (arguments["dark-theme"] ?? (needsDarkTheme ? "dark" : nil)).map(themes.theme)

    layout.anchorPrefix = arguments["anchor-prefix"] ?? ""
    if layout.anchorPrefix.contains(where: \.isWhitespace) {
      throw UsageError("--anchor-prefix cannot have white space, as no id in HTML can")
    }
    layout.showsLineNumbers = arguments.has("line-numbers")
    layout.tabWidth = try arguments.number("tab-width", in: 1...Self.tabWidthLimit)
    layout.lines = try Self.lines(of: "lines", in: arguments) ?? .all
    guard let marked = try (Self.lines(of: "mark", in: arguments) ?? LineSelection([])).numbers else {
      throw UsageError("--mark cannot count lines from the end")
    }
    layout.marked = marked
  }

  /// Whether the output has colours. Plain output needs no parse.
  var showsTokens: Bool { formatName != "ansi" || depth != nil }

  var styleSheet: StyleSheet { StyleSheet(themes: ThemePair(theme, dark: darkTheme), classStyle: classStyle ?? .limn) }

  func format(title: String, theme other: Theme? = nil) -> any Format {
    let theme = other ?? theme
    let themes = ThemePair(theme, dark: darkTheme)
    let frame: HTMLFormat.Frame = isPage ? .page(title: title) : isBare ? .bare : .block
    return switch formatName {
    case "html": HTMLFormat(themes: themes, classStyle: classStyle, frame: frame)
    case "svg": SVGFormat(themes: themes)
    case "latex": LaTeXFormat(theme: theme, isDocument: isPage)
    case "json": JSONFormat(usesScopes: showsScopes, classStyle: classStyle)
    default: ANSIFormat(theme: theme, depth: depth, isForTerminal: isForTerminal)
    }
  }

  /// Reads all values of an option that takes lines. Each can list several ranges, with commas between them.
  private static func lines(of option: String, in arguments: Arguments) throws(UsageError) -> LineSelection? {
    guard arguments.has(option) else { return nil }
    let texts = arguments.all(option).flatMap { $0.split(separator: ",") }
    if let selection = LineSelection(reading: texts), !texts.isEmpty { return selection }
    let wrong = texts.first { LineSelection(reading: [$0]) == nil } ?? ","
    throw UsageError("--\(option) takes lines counted from 1, such as 7, 10:20, 10: or :20, not '\(wrong)'")
  }
}
