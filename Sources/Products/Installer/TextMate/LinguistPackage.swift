import Platform
import Resources

/// Debian's package of Linguist, unpacked and checked against its pin. Nothing in it is run, so it needs no Ruby.
struct LinguistPackage {
  /// The files that limn uses, besides the grammars. They are in `lib/linguist`.
  private static let dataFiles = ["languages.json", "heuristics.yml", "generic.yml", "samples.json"]

  /// The folder of the gem, which has `grammars` and `lib/linguist`.
  private let gem: String
  let copyrightPath: String
  let grammarPaths: [String]

  /// The folder of `languages.json` and of the data for detection.
  var dataFolder: String { "\(gem)/lib/linguist" }

  /// Unpacks a `.deb` file into `scratch`. Without one, it first downloads the package.
  init(_ pin: LinguistTable.Source, archive: String?, scratch: String) throws {
    let root = "\(scratch)/unpacked"
    try BuildTools.unpackDebianPackage(archive ?? Self.download(pin, scratch: scratch), into: root)
    guard let gem = Self.folder(named: "github-linguist-\(pin.version)", under: root, having: "grammars") else {
      throw UnavailableSource(pin, because: "this package is another version")
    }
    self.gem = gem
    copyrightPath = "\(root)/usr/share/doc/\(pin.package)/copyright"
    grammarPaths = try Files.list("\(gem)/grammars").filter { $0.hasSuffix(".json") }.map { "\(gem)/grammars/\($0)" }

    let hash = try hash(scratch: scratch)
    guard hash == pin.hash else {
      throw UnavailableSource(pin, because: "this package's data has the hash \(hash), and not the pinned one")
    }
  }

  /// The hash covers the name, size and bytes of each file that is used. So it is the same for every architecture, and
  /// after Debian has rebuilt the package.
  private func hash(scratch: String) throws -> String {
    var all: [UInt8] = []
    for path in grammarPaths + Self.dataFiles.map({ "\(dataFolder)/\($0)" }) {
      let bytes = (try? Files.read(path)) ?? []
      all += "\(path.dropFirst(gem.count + 1)) \(bytes.count)\n".utf8
      all += bytes
    }
    try Files.write(all, to: "\(scratch)/hashed")
    return try BuildTools.sha256(ofFile: "\(scratch)/hashed")
  }

  private static func download(_ pin: LinguistTable.Source, scratch: String) throws -> String {
    guard BuildTools.hasApt else { throw UnavailableSource(pin, because: "there is no apt-get here") }
    let folder = "\(scratch)/download"
    try Files.makeFolder(folder)
    try BuildTools.downloadDebianPackage(pin.package, into: folder, scratch: "\(scratch)/apt")
    guard let name = try Files.list(folder).first else { throw Problem("apt-get downloaded nothing") }
    return "\(folder)/\(name)"
  }

  /// Searches a tree for a folder, since the gem's path has the architecture and Ruby's version in it.
  private static func folder(named name: String, under root: String, having child: String) -> String? {
    for entry in (try? Files.list(root)) ?? [] {
      let path = "\(root)/\(entry)"
      guard Files.kind(of: path, followingLinks: false) == .folder else { continue }
      if entry == name, Files.isFolder("\(path)/\(child)") { return path }
      if let found = folder(named: name, under: path, having: child) { return found }
    }
    return nil
  }
}

/// Says that this system does not offer the pinned Linguist. To try again would not help.
package struct UnavailableSource: Error, CustomStringConvertible {
  package let description: String

  fileprivate init(_ pin: LinguistTable.Source, because reason: String) {
    description =
      "Linguist's grammars come from Debian 12's \(pin.package) \(pin.version), and \(reason). "
      + "With that package's file, run 'limn grammars install linguist --from FILE.deb'"
  }
}
