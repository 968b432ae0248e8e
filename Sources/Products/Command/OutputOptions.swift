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
  /// The palette numbers of white and bright white, as `COLORFGBG` gives them.
  private static let lightBackgrounds: [Substring?] = ["7", "15"]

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
    let colorIsWelcome =
      isForTerminal && ThisProcess.variable("NO_COLOR") == nil && ThisProcess.variable("TERM") != "dumb"
    let hasColor = arguments["color"] == "always" || (arguments["color"] != "never" && colorIsWelcome)
    depth =
      hasColor
      ? arguments["color-depth"].flatMap(ANSIFormat.Depth.init) ?? .init(environment: ThisProcess.variable) : nil

    let chosen = arguments["theme"] ?? themes.usersTheme
    // Some terminals say their colours as `FOREGROUND;BACKGROUND`.
    let isLightTerminal = Self.lightBackgrounds.contains(ThisProcess.variable("COLORFGBG")?.split(separator: ";").last)
    let usual =
      switch self.formatName {
      case "ansi": depth == .sixteen ? "terminal" : isLightTerminal ? "light" : "dark"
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
    layout.lines = try arguments["lines"].map { try Self.lines($0[...], of: "lines") } ?? layout.lines
    layout.marked = try arguments.all("mark").flatMap { $0.split(separator: ",") }.map {
      try Self.lines($0, of: "mark")
    }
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

  private static func lines(_ text: Substring, of option: String) throws(UsageError) -> ClosedRange<Int> {
    let ends = text.split(maxSplits: 1, omittingEmptySubsequences: false) { $0 == ":" || $0 == "-" }
    guard !text.isEmpty, let first = ends[0].isEmpty ? 1 : Int(ends[0]),
      let last = ends.last.flatMap({ $0.isEmpty ? .max : Int($0) }),
      first >= 1, first <= last
    else { throw UsageError("--\(option) takes lines counted from 1, such as 7, 10:20, 10: or :20, not '\(text)'") }
    return first...last
  }
}
