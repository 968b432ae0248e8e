import Platform
import Rendering

/// What the command line and the environment say about the colours of output for a terminal.
struct TerminalLook {
  /// The palette numbers of white and bright white, as `COLORFGBG` gives them.
  private static let lightBackgrounds: [Substring?] = ["7", "15"]

  /// The depth is nil if the output has no colours.
  let depth: ANSIFormat.Depth?

  /// Output that `needsBackgrounds` gets at least 256 colours, which nearly every terminal has whatever its `TERM` says.
  /// Linux's own console is the exception.
  init(_ arguments: Arguments, isForTerminal: Bool, needsBackgrounds: Bool = false) {
    let terminal = ThisProcess.variable("TERM")
    let colorIsWelcome = isForTerminal && ThisProcess.variable("NO_COLOR") == nil && terminal != "dumb"
    let hasColor = arguments["color"] == "always" || (arguments["color"] != "never" && colorIsWelcome)
    var detected = ANSIFormat.Depth(environment: ThisProcess.variable)
    if needsBackgrounds, detected == .sixteen, terminal != "linux" { detected = .twoHundredFiftySix }
    depth = hasColor ? arguments["color-depth"].flatMap(ANSIFormat.Depth.init) ?? detected : nil
  }

  /// The name of the theme to use when the user has chosen none.
  var usualTheme: String {
    // Some terminals say their colours as `FOREGROUND;BACKGROUND`.
    let isLight = Self.lightBackgrounds.contains(ThisProcess.variable("COLORFGBG")?.split(separator: ";").last)
    return depth == .sixteen ? "terminal" : isLight ? "light" : "dark"
  }
}
