import Languages
import Platform
import Resources

/// A folder of grammar libraries. `NAME.so` exports `tree_sitter_NAME`; one from a wheel links to `wheels/`, and its
/// licence is in `licenses/`. A library is loaded once, in a process of its own, before it is put in place.
package struct GrammarFolder {
  package let path: String

  package init(_ path: String) { self.path = path }

  package var installed: [String] {
    ((try? Files.list(path)) ?? []).filter { $0.hasSuffix(".so") }.map { String($0.dropLast(3)) }
  }

  /// Needs pip and a C compiler.
  package func install(_ pins: [Pin], progress: (String) -> Void) throws {
    try withScratchFolder { scratch in
      progress("Downloading \(pins.count == 1 ? pins[0].package : "\(pins.count) grammars")")
      try Files.write(
        Array(Set(pins.map(\.requirement)).sorted().joined(separator: "\n").utf8), to: "\(scratch)/pins.txt")
      try run(
        ["python3", "-I", "-m", "pip", "install", "--quiet", "--no-warn-script-location", "--root-user-action=ignore"]
          + ["--disable-pip-version-check", "--no-deps", "--no-compile", "--only-binary=:all:", "--require-hashes"]
          + ["--target", "\(scratch)/unpacked", "--requirement", "\(scratch)/pins.txt"],
        needs: "python3-pip")
      try Files.write(SourceFile(builtIn: "grammars/adapter.c")?.bytes ?? [], to: "\(scratch)/adapter.c")

      for pin in pins {
        progress("Installing \(pin.grammar) \(pin.version)")
        let (binding, unpacked) = ("\(pin.package)-\(pin.version).so", "\(scratch)/unpacked/\(pin.module)")
        try Files.write(Files.read("\(unpacked)/_binding.abi3.so"), to: "\(path)/wheels/\(binding)")
        for folder in ["\(unpacked)-\(pin.version).dist-info", "\(unpacked)-\(pin.version).dist-info/licenses"] {
          for name in (try? Files.list(folder)) ?? [] where name.hasPrefix("LICEN") {
            try Files.write(Files.read("\(folder)/\(name)"), to: "\(path)/licenses/\(pin.package).txt")
          }
        }
        try place(pin.grammar) { library in
          try run(
            ["cc", "-shared", "-fPIC", "-DSYMBOL=tree_sitter_\(pin.grammar)", "-DMETHOD=\(pin.method)"]
              + [
                "\(scratch)/adapter.c", "-L\(path)/wheels", "-l:\(binding)", "-Wl,-rpath,$ORIGIN/wheels", "-o", library,
              ],
            needs: "gcc")
        }
      }
    }
  }

  /// `source` is a built library, or a grammar's checkout with a generated `src/parser.c`.
  package func install(_ name: String, from source: String) throws {
    guard Language.isPlainName(name) else { throw Problem("'\(name)' is no grammar name: use letters, digits and _") }
    guard let source = Files.resolve(source) else { throw Problem("no such file or folder", in: source) }
    guard Files.isFolder(source) else { return try place(name) { try Files.write(Files.read(source), to: $0) } }
    guard
      let folder = [source + "/src", "\(source)/\(name)/src", source].first(where: { Files.exists($0 + "/parser.c") })
    else {
      throw Problem(
        "there is no src/parser.c here. Run 'tree-sitter generate' in the grammar's folder first", in: source)
    }
    let isCPlusPlus = Files.exists("\(folder)/scanner.cc")
    let scanner = isCPlusPlus ? ["\(folder)/scanner.cc", "-lstdc++"] : ["\(folder)/scanner.c"].filter(Files.exists)
    try place(name) { library in
      try run(
        ["cc", "-O2", "-w", "-shared", "-fPIC", "-I", folder, "-o", library, "\(folder)/parser.c"] + scanner,
        needs: "gcc")
    }
  }

  package func remove(_ name: String) throws {
    guard installed.contains(name) else { throw Problem("no grammar '\(name)' is installed here", in: path) }
    try Files.remove("\(path)/\(name).so")
    // Two grammars can share a wheel.
    let needed = Pin.usable.filter { installed.contains($0.grammar) }.map(\.package)
    for pin in Pin.usable where pin.grammar == name && !needed.contains(pin.package) {
      try Files.remove("\(path)/wheels/\(pin.package)-\(pin.version).so")
      try Files.remove("\(path)/licenses/\(pin.package).txt")
    }
  }

  private func place(_ name: String, make: (String) throws -> Void) throws {
    try Files.makeFolder(path)
    let candidate = "\(path)/.\(name).\(getpid()).new"
    defer { try? Files.remove(candidate) }
    try make(candidate)
    let (ending, output) = try ChildProcess.run([ThisProcess.ownImage, "load-grammar", "--", name, candidate])
    guard ending == .exited(0) else {
      throw Problem(
        "the grammar '\(name)' does not load: \(output.isEmpty ? "\(ending)" : String(decoding: output.dropLast(), as: UTF8.self))"
      )
    }
    try Files.move(candidate, to: "\(path)/\(name).so")
  }

  private func withScratchFolder(_ body: (String) throws -> Void) throws {
    let scratch = "\(path)/.scratch-\(getpid())"
    do { try Files.makeFolder(scratch) } catch { throw Problem(error.description, in: path) }
    defer { try? Files.remove(scratch) }
    try body(scratch)
  }

  private func run(_ command: [String], needs package: String) throws(Problem) {
    let ending: ChildProcess.Ending
    do { ending = try ChildProcess(command, capturesOutput: false).wait() } catch {
      throw Problem("cannot run \(command[0]): \(error). On Debian, 'apt-get install \(package)' brings it")
    }
    guard ending == .exited(0) else { throw Problem("\(command[0]) failed with \(ending); its own message is above") }
  }
}
