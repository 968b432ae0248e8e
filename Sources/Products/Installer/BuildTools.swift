import Platform
import Resources

/// The other programs that installing needs: pip, a C compiler, apt and unzip. Their messages go to the user.
enum BuildTools {
  /// Downloads the wheels in a requirements file, checks their hashes, and unpacks them into a folder.
  static func unpackWheels(listedIn requirements: String, into folder: String) throws(Problem) {
    // These override a user's settings about where pip installs. The others, such as the index, still hold.
    let overrides = ["PIP_USER=0", "PIP_REQUIRE_VIRTUALENV=0", "PIP_REQUIRE_VENV=0", "PIP_DRY_RUN=0"]
    let pip = ["python3", "-I", "-m", "pip", "install"]
    let quietly = ["--quiet", "--no-warn-script-location", "--root-user-action=ignore", "--disable-pip-version-check"]
    let onlyThePinnedFiles = ["--no-deps", "--no-compile", "--only-binary=:all:", "--require-hashes"]
    let places = ["--target", folder, "--requirement", requirements]
    try run(pip + quietly + onlyThePinnedFiles + places, variables: overrides, debianPackage: "python3-pip")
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

  static var hasApt: Bool { (try? ChildProcess.run(["apt-get", "--version"]))?.ending == .exited(0) }

  /// Downloads a Debian package into a folder, without root. If the system's package lists are missing or outdated,
  /// it fetches lists of its own into `scratch`.
  static func downloadDebianPackage(_ name: String, into folder: String, scratch: String) throws {
    // apt-get only downloads into the working folder.
    let apt = ["env", "-C", folder, "apt-get", "-qq"]
    let silently = ["sh", "-c", #"exec "$@" 2>/dev/null"#, "sh"]
    if try ChildProcess.run(silently + apt + ["download", name]).ending == .exited(0) { return }

    for part in ["lists/partial", "cache"] { try Files.makeFolder("\(scratch)/\(part)") }
    let ownLists = ["-o", "Dir::State::Lists=\(scratch)/lists", "-o", "Dir::Cache=\(scratch)/cache"]
    // One source that is down fails the update, though the package may be in another.
    _ = try ChildProcess(apt + ownLists + ["update"], capturesOutput: false).wait()
    guard try ChildProcess(apt + ownLists + ["download", name], capturesOutput: false).wait() == .exited(0) else {
      throw Problem("apt-get could not download \(name); its own message is above")
    }
  }

  static func unpackDebianPackage(_ archive: String, into folder: String) throws(Problem) {
    try run(["dpkg", "-x", archive, folder], debianPackage: "dpkg")
  }

  /// Returns the hash in hexadecimal digits.
  static func sha256(ofFile path: String) throws -> String {
    let (ending, output) = try ChildProcess.run(["sh", "-c", #"sha256sum <"$0""#, path])
    guard ending == .exited(0) else { throw Problem("sha256sum failed with \(ending); its own message is above") }
    return String(decoding: output.prefix { $0 != UInt8(ascii: " ") }, as: UTF8.self)
  }

  /// Starts a process whose output is one file of a ZIP archive. The archive's path must be absolute.
  static func startReading(_ member: String, inArchive archive: String) throws(Problem) -> ChildProcess {
    // unzip reads the member and the archive's own name as patterns, but not the archive's folder.
    let memberPattern = member.map { #"*?[]\"#.contains($0) ? "\\\($0)" : String($0) }.joined()
    let namePattern = Files.name(of: archive).map { "*?[".contains($0) ? "[\($0)]" : String($0) }.joined()
    // The empty password keeps it from asking for one.
    let command = ["unzip", "-p", "-P", "", Files.join(Files.folder(of: archive), namePattern), memberPattern]
    return try start(command, capturesOutput: true, debianPackage: "unzip")
  }

  private static func compile(_ arguments: [String]) throws(Problem) {
    try run(["cc"] + arguments, debianPackage: "gcc")
  }

  /// Each of `variables` has the form `NAME=VALUE`.
  private static func run(_ command: [String], variables: [String] = [], debianPackage: String) throws(Problem) {
    let words = variables.isEmpty ? command : ["env"] + variables + command
    let ending = try start(words, capturesOutput: false, debianPackage: debianPackage).wait()
    guard ending != .notStarted else {
      throw Problem("cannot run \(command[0]). On Debian, 'apt-get install \(debianPackage)' brings it")
    }
    guard ending == .exited(0) else { throw Problem("\(command[0]) failed with \(ending); its own message is above") }
  }

  private static func start(_ command: [String], capturesOutput: Bool, debianPackage: String) throws(Problem)
    -> ChildProcess
  {
    do { return try ChildProcess(command, capturesOutput: capturesOutput) } catch {
      throw Problem("cannot run \(command[0]): \(error). On Debian, 'apt-get install \(debianPackage)' brings it")
    }
  }
}
