// The Installer module puts grammars where limn can load them, for `limn grammars`.
//
// A `GrammarFolder` installs and removes the tree-sitter libraries in one folder. A grammar comes from a wheel on PyPI
// that a `Pin` names, from a checkout of its sources, or from a library that is built already.
//
// A `SetFolder` does the same for sets of TextMate grammars, each of which a `SetWriter` writes. The
// `LinguistInstaller` fills the set that comes with limn, and the `UserSetInstaller` one from a grammar or a VS Code
// extension. An `Adopter` copies the grammars and queries of an editor. `BuildTools` runs all other programs.

import Languages
import Platform
import Resources

/// A folder of grammar libraries, in which `NAME.so` exports `tree_sitter_NAME`.
///
/// A library that comes from a wheel links to the wheel's own in `wheels/`, and its licence is in `licenses/`. Every
/// library is loaded once, in a process of its own, before it is put in place.
package struct GrammarFolder {
  private static let librarySuffix = ".so"

  package let path: String

  package init(_ path: String) { self.path = path }

  /// The names of the grammars in the folder.
  package var installed: [String] {
    let names = (try? Files.list(path)) ?? []
    return names.filter { $0.hasSuffix(Self.librarySuffix) }.map { String($0.dropLast(Self.librarySuffix.count)) }
  }

  /// Downloads and installs pinned grammars, which needs pip and a C compiler. `progress` is told of each step.
  package func install(_ pins: [Pin], progress: (String) -> Void) throws {
    try withScratchFolder { scratch in
      let requirementsPath = "\(scratch)/pins.txt"
      let unpacked = "\(scratch)/unpacked"
      let adapterSource = "\(scratch)/adapter.c"

      progress(pins.count == 1 ? "Downloading \(pins[0].package)" : "Downloading \(pins.count) grammars")
      let requirements = Set(pins.map(\.requirement)).sorted().joined(separator: "\n")
      try Files.write(Array(requirements.utf8), to: requirementsPath)
      try BuildTools.unpackWheels(listedIn: requirementsPath, into: unpacked)
      try Files.write(SourceFile(builtIn: "grammars/adapter.c")?.bytes ?? [], to: adapterSource)

      for pin in pins {
        progress("Installing \(pin.grammar) \(pin.version)")
        try copyWheel(of: pin, from: unpacked)
        try place(pin.grammar) { library in
          try BuildTools.buildAdapter(for: pin, source: adapterSource, wheels: wheelFolder, library: library)
        }
      }
    }
  }

  /// Installs a grammar from a built library, or from a checkout that has a generated `src/parser.c`.
  package func install(_ name: String, from source: String) throws {
    guard Language.isPlainName(name) else { throw Problem("'\(name)' is no grammar name: use letters, digits and _") }
    guard let source = Files.resolve(source) else { throw Problem("no such file or folder", in: source) }
    guard Files.isFolder(source) else {
      try place(name) { library in try Files.write(Files.read(source), to: library) }
      return
    }
    // A checkout with several grammars has a folder for each.
    let candidates = ["\(source)/src", "\(source)/\(name)/src", source]
    guard let folder = candidates.first(where: { Files.exists("\($0)/parser.c") }) else {
      throw Problem(
        "there is no src/parser.c here. Run 'tree-sitter generate' in the grammar's folder first", in: source)
    }
    try place(name) { library in try BuildTools.buildGrammar(in: folder, library: library) }
  }

  /// Removes a grammar. Two grammars can share a wheel, so its wheel and licence go only if no other needs them.
  package func remove(_ name: String) throws {
    guard installed.contains(name) else { throw Problem("no grammar '\(name)' is installed here", in: path) }
    try Files.remove(libraryPath(of: name))
    let remaining = installed
    let neededPackages = Pin.usable.filter { remaining.contains($0.grammar) }.map(\.package)
    for pin in Pin.usable where pin.grammar == name && !neededPackages.contains(pin.package) {
      try Files.remove(wheelPath(of: pin))
      try Files.remove(licensePath(of: pin))
    }
  }

  private var wheelFolder: String { "\(path)/wheels" }
  private func wheelPath(of pin: Pin) -> String { "\(wheelFolder)/\(pin.libraryName)" }
  private func licensePath(of pin: Pin) -> String { "\(path)/licenses/\(pin.package).txt" }
  private func libraryPath(of grammar: String) -> String { "\(path)/\(grammar)\(Self.librarySuffix)" }

  /// Copies a wheel's library and its licence from the folder into which pip has unpacked it.
  private func copyWheel(of pin: Pin, from unpacked: String) throws {
    try Files.write(Files.read("\(unpacked)/\(pin.module)/_binding.abi3.so"), to: wheelPath(of: pin))
    let metadata = "\(unpacked)/\(pin.module)-\(pin.version).dist-info"
    for folder in [metadata, "\(metadata)/licenses"] {
      // The prefix fits both LICENSE and LICENCE.
      for name in (try? Files.list(folder)) ?? [] where name.hasPrefix("LICEN") {
        try Files.write(Files.read("\(folder)/\(name)"), to: licensePath(of: pin))
      }
    }
  }

  /// Has `make` write a library to a path of its own, and moves that into place if the grammar in it loads.
  private func place(_ name: String, make: (_ library: String) throws -> Void) throws {
    try Files.makeFolder(path)
    let candidate = "\(path)/.\(name).\(ThisProcess.identifier).new"
    defer { try? Files.remove(candidate) }
    try make(candidate)
    let (ending, output) = try ChildProcess.run([ThisProcess.ownImage, "load-grammar", "--", name, candidate])
    guard ending == .exited(0) else {
      let messageLine = String(decoding: output.dropLast(), as: UTF8.self)
      let reason = output.isEmpty ? "\(ending)" : messageLine
      throw Problem("the grammar '\(name)' does not load: \(reason)")
    }
    try Files.move(candidate, to: libraryPath(of: name))
  }

  private func withScratchFolder(_ body: (String) throws -> Void) throws {
    let scratch = "\(path)/.scratch-\(ThisProcess.identifier)"
    do { try Files.makeFolder(scratch) } catch { throw Problem(error.description, in: path) }
    defer { try? Files.remove(scratch) }
    try body(scratch)
  }
}
