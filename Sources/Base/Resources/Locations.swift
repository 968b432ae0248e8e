import Platform

/// Where limn looks for what is not built in.
package enum Locations {
  /// The folder of the user's definitions, queries, themes and settings.
  package static var configuration: String? { userFolder("XDG_CONFIG_HOME", orInHome: ".config") }

  /// The folder of the grammars that the user installed.
  private static var userGrammars: String? {
    userFolder("XDG_DATA_HOME", orInHome: ".local/share").map { $0 + "/grammars" }
  }

  /// The folder of the libraries and grammars that came with this executable, in a package and in the build folder alike.
  package static var bundled: String { Files.folder(of: Files.folder(of: ThisProcess.executablePath)) + "/lib/limn" }

  private static var bundledGrammars: String { bundled + "/grammars" }

  /// The folders that hold grammars, in the order in which they are searched. `LIMN_GRAMMARS` replaces them.
  package static var grammars: [String] {
    ThisProcess.variable("LIMN_GRAMMARS")?.split(separator: ":").map(String.init)
      ?? [userGrammars, bundledGrammars].compactMap { $0 }
  }

  /// Where `limn grammars` installs and removes.
  package static var grammarsToChange: String? { grammars.first.flatMap { $0 == bundledGrammars ? nil : $0 } }

  /// Reads a `~/` at the start of a path as the home folder, as a shell does.
  package static func expandingHome(_ path: String) -> String {
    guard path.hasPrefix("~/"), let home = ThisProcess.variable("HOME") else { return path }
    return home + path.dropFirst()
  }

  /// limn's folder inside the one that an XDG variable names, or else inside `fallback` in the home folder. A relative
  /// path is ignored, since it would let the working folder, which may be anyone's repository, choose what runs.
  private static func userFolder(_ variable: String, orInHome fallback: String) -> String? {
    let inHome = ThisProcess.variable("HOME").map { "\($0)/\(fallback)" }
    let candidates = [ThisProcess.variable(variable), inHome].compactMap { $0 }
    return candidates.first { $0.hasPrefix("/") }.map { $0 + "/limn" }
  }
}
