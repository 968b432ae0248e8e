import Platform

/// Where limn looks for what is not built in.
package enum Locations {
  /// The user's definitions, queries, themes and settings.
  package static var configuration: String? { userFolder("XDG_CONFIG_HOME", orInHome: ".config") }

  /// Grammars that the user installed.
  private static var userGrammars: String? {
    userFolder("XDG_DATA_HOME", orInHome: ".local/share").map { $0 + "/grammars" }
  }

  /// Grammars that came with this executable, in a package and in the build folder alike.
  private static var bundledGrammars: String {
    Files.folder(of: Files.folder(of: ThisProcess.executablePath)) + "/lib/limn/grammars"
  }

  /// The folders that hold grammars, the first one first. `LIMN_GRAMMARS` replaces them.
  package static var grammars: [String] {
    ThisProcess.variable("LIMN_GRAMMARS")?.split(separator: ":").map(String.init)
      ?? [userGrammars, bundledGrammars].compactMap { $0 }
  }

  /// Where `limn grammars` installs and removes.
  package static var grammarsToChange: String? { grammars.first.flatMap { $0 == bundledGrammars ? nil : $0 } }

  /// A relative path would let the working folder, which may be anyone's repository, choose what runs.
  private static func userFolder(_ variable: String, orInHome fallback: String) -> String? {
    [ThisProcess.variable(variable), ThisProcess.variable("HOME").map { "\($0)/\(fallback)" }]
      .compactMap { $0 }.first { $0.hasPrefix("/") }.map { $0 + "/limn" }
  }
}
