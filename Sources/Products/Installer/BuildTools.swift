import Platform
import Resources

/// The other programs that installing needs: pip and a C compiler. Their own output goes to the user.
enum BuildTools {
  /// Downloads the wheels in a requirements file, checks their hashes, and unpacks them into a folder.
  static func unpackWheels(listedIn requirements: String, into folder: String) throws(Problem) {
    let pip = ["python3", "-I", "-m", "pip", "install"]
    let quietly = ["--quiet", "--no-warn-script-location", "--root-user-action=ignore", "--disable-pip-version-check"]
    let onlyThePinnedFiles = ["--no-deps", "--no-compile", "--only-binary=:all:", "--require-hashes"]
    let places = ["--target", folder, "--requirement", requirements]
    try run(pip + quietly + onlyThePinnedFiles + places, debianPackage: "python3-pip")
  }

  /// Builds the library that exports a wheel's grammar under tree-sitter's usual name.
  /// It links to the wheel's own library in the folder `wheels`, which must be next to it when it is loaded.
  static func buildAdapter(for pin: Pin, source: String, wheels: String, library: String) throws(Problem) {
    let names = ["-DSYMBOL=tree_sitter_\(pin.grammar)", "-DMETHOD=\(pin.method)"]
    let linking = ["-L\(wheels)", "-l:\(pin.libraryName)", "-Wl,-rpath,$ORIGIN/wheels"]
    try compile(["-shared", "-fPIC"] + names + [source] + linking + ["-o", library])
  }

  /// Builds a grammar's library from the `parser.c` in a folder, and from its scanner in C or C++ if it has one.
  static func buildGrammar(in folder: String, library: String) throws(Problem) {
    var arguments = ["-O2", "-w", "-shared", "-fPIC", "-I", folder, "-o", library, "\(folder)/parser.c"]
    if Files.exists("\(folder)/scanner.cc") {
      arguments += ["\(folder)/scanner.cc", "-lstdc++"]
    } else if Files.exists("\(folder)/scanner.c") {
      arguments.append("\(folder)/scanner.c")
    }
    try compile(arguments)
  }

  private static func compile(_ arguments: [String]) throws(Problem) {
    try run(["cc"] + arguments, debianPackage: "gcc")
  }

  private static func run(_ command: [String], debianPackage: String) throws(Problem) {
    let ending: ChildProcess.Ending
    do { ending = try ChildProcess(command, capturesOutput: false).wait() } catch {
      throw Problem("cannot run \(command[0]): \(error). On Debian, 'apt-get install \(debianPackage)' brings it")
    }
    guard ending == .exited(0) else { throw Problem("\(command[0]) failed with \(ending); its own message is above") }
  }
}
