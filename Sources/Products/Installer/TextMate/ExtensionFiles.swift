import Platform
import Resources

/// Reads the files of a VS Code extension, in its folder or in a `.vsix`. No path can lead out of the extension.
///
/// An archive is never unpacked. Each file that is needed is read from it into memory.
struct ExtensionFiles {
  /// The most bytes of one file. The largest known grammars have under 2 MB.
  static let fileByteLimit = 16 << 20
  /// The most bytes of all files that are read, since a manifest can name one file any number of times.
  private static let totalByteLimit = 128 << 20
  /// The most files that are read. An extension with grammars for every known language has fewer.
  private static let fileCountLimit = 2000
  /// The folder of a `.vsix` that has the extension.
  private static let archiveFolder = "extension"
  static let manifestName = "package.json"

  /// The absolute path of the folder or the archive, with no link in it.
  private let path: String
  private let isArchive: Bool
  private var bytesRead = 0
  private var filesRead = 0

  init(archive: String) {
    path = archive
    isArchive = true
  }

  /// Returns nil if the folder has no manifest. It can also be an unpacked `.vsix`.
  init?(folder: String) {
    let candidates = [folder, "\(folder)/\(Self.archiveFolder)"].filter { Files.exists("\($0)/\(Self.manifestName)") }
    guard let found = candidates.first.flatMap(Files.resolve) else { return nil }
    path = found
    isArchive = false
  }

  /// Reads a file by a path from the manifest.
  mutating func read(_ written: String) throws(Problem) -> SourceFile {
    guard let relative = Self.normalized(written) else {
      throw Problem("the path '\(written)' leads out of the extension", in: path)
    }
    let shown = isArchive ? "\(path)/\(Self.archiveFolder)/\(relative)" : "\(path)/\(relative)"
    filesRead += 1
    guard filesRead <= Self.fileCountLimit else {
      throw Problem("the extension names more than \(Self.fileCountLimit) files", in: path)
    }
    let bytes = try isArchive ? readFromArchive(relative, shown: shown) : readFromFolder(shown)
    bytesRead += bytes.count
    guard bytesRead <= Self.totalByteLimit else {
      throw Problem("the extension's grammars have more than \(Self.totalByteLimit >> 20) MiB", in: path)
    }
    return SourceFile(path: shown, bytes: bytes)
  }

  /// Reads an ordinary file that is within `fileByteLimit`.
  static func readFile(_ path: String) throws(Problem) -> [UInt8] {
    guard Files.kind(of: path) == .file else { throw Problem("this is no ordinary file", in: path) }
    let file: Descriptor
    do { file = try Files.openForReading(path) } catch { throw Problem(error.description, in: path) }
    defer { file.close() }
    return try readWithinLimit(file, shown: path)
  }

  private func readFromFolder(_ file: String) throws(Problem) -> [UInt8] {
    guard let resolved = Files.resolve(file) else { throw Problem("no such file", in: file) }
    guard resolved.hasPrefix(Files.join(path, "")) else {
      throw Problem("this link leads out of the extension", in: file)
    }
    return try Self.readFile(resolved)
  }

  private func readFromArchive(_ relative: String, shown: String) throws(Problem) -> [UInt8] {
    let unzip = try BuildTools.startReading("\(Self.archiveFolder)/\(relative)", inArchive: path)
    let bytes = try Self.readWithinLimit(unzip.channel, shown: shown)
    guard unzip.wait() == .exited(0) else { throw Problem("the archive is damaged, or has no such file", in: shown) }
    return bytes
  }

  private static func readWithinLimit(_ source: Descriptor, shown: String) throws(Problem) -> [UInt8] {
    source.setBlocking(true)
    var bytes: [UInt8] = []
    do {
      while bytes.count <= fileByteLimit, try source.read(into: &bytes) != 0 {}
    } catch {
      throw Problem(error.description, in: shown)
    }
    guard bytes.count <= fileByteLimit else {
      throw Problem("this has more than \(fileByteLimit >> 20) MiB", in: shown)
    }
    return bytes
  }

  /// Returns a relative path without `.` and `..`, or nil if it leads upward. As in VS Code, a backslash separates
  /// too, and a slash at the start means the extension's folder.
  private static func normalized(_ path: String) -> String? {
    guard !path.utf8.contains(0) else { return nil }
    var parts: [String] = []
    for bytes in path.utf8.split(whereSeparator: { "/\\".utf8.contains($0) }) {
      switch String(decoding: bytes, as: UTF8.self) {
      case ".": continue
      case "..": guard parts.popLast() != nil else { return nil }
      case let part: parts.append(part)
      }
    }
    return parts.joined(separator: "/")
  }
}
