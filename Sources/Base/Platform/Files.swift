/// The file system, by path.
package enum Files {
  package static func openForReading(_ path: String) throws(SystemError) -> Descriptor {
    let file = Descriptor(number: open(path.systemString, O_RDONLY | O_CLOEXEC))
    guard file.number >= 0 else { throw SystemError() }
    return file
  }

  /// Opens a file, and empties it unless `appending`. A missing file is made, with access for its owner alone.
  package static func openForWriting(_ path: String, appending: Bool) throws(SystemError) -> Descriptor {
    let flags = O_WRONLY | O_CREAT | O_CLOEXEC | (appending ? O_APPEND : O_TRUNC)
    let file = Descriptor(number: open(path.systemString, flags, 0o600))
    guard file.number >= 0 else { throw SystemError() }
    return file
  }

  package static func read(_ path: String) throws(SystemError) -> [UInt8] {
    let file = try openForReading(path)
    defer { file.close() }
    return try file.readToEnd(expectedBytes: size(of: path) ?? 0)
  }

  /// Reads a part of a file, which is cut short where the file ends.
  package static func read(_ path: String, range: Range<Int>) throws(SystemError) -> [UInt8] {
    let file = try openForReading(path)
    defer { file.close() }
    var bytes = [UInt8](repeating: 0, count: range.count)
    let count = pread(file.number, &bytes, range.count, off_t(range.lowerBound))
    guard count >= 0 else { throw SystemError() }
    bytes.removeLast(range.count - count)
    return bytes
  }

  /// Writes a file whole or not at all, making its folder if need be.
  package static func write(_ bytes: [UInt8], to path: String) throws(SystemError) {
    try makeFolder(folder(of: path))
    let temporary = "\(folder(of: path))/.\(uniqueName())"
    let file = Descriptor(number: open(temporary.systemString, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666))
    guard file.number >= 0 else { throw SystemError() }
    defer {
      file.close()
      unlink(temporary.systemString)
    }
    try file.write(all: bytes)
    try move(temporary, to: path)
  }

  package static func move(_ path: String, to destination: String) throws(SystemError) {
    guard rename(path.systemString, destination.systemString) == 0 else { throw SystemError() }
  }

  package static func exists(_ path: String) -> Bool { access(path.systemString, F_OK) == 0 }

  package enum Kind {
    case file, folder, other
  }

  package static func kind(of path: String, followingLinks: Bool = true) -> Kind? {
    var status = stat()
    guard fstatat(AT_FDCWD, path.systemString, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) == 0 else {
      return nil
    }
    switch status.st_mode & S_IFMT {
    case S_IFDIR: return .folder
    case S_IFREG: return .file
    default: return .other
    }
  }

  /// The size of a regular file, or nil for anything else.
  package static func size(of path: String) -> Int? {
    var status = stat()
    guard stat(path.systemString, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
    return Int(status.st_size)
  }

  package static func isFolder(_ path: String) -> Bool { kind(of: path) == .folder }

  /// The names in a folder, sorted.
  package static func list(_ path: String) throws(SystemError) -> [String] {
    guard let folder = opendir(path.systemString) else { throw SystemError() }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder) {
      guard let name = entry.pointer(to: \.d_name) else { continue }
      names.append(String(systemString: UnsafeRawPointer(name).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted()
  }

  /// Makes a folder and those above it, as far as they are missing.
  package static func makeFolder(_ path: String) throws(SystemError) {
    guard !isFolder(path) else { return }
    if folder(of: path) != path { try makeFolder(folder(of: path)) }
    guard mkdir(path.systemString, 0o777) == 0 || errno == EEXIST else { throw SystemError() }
  }

  /// Removes a file, a link, or a folder with all in it.
  package static func remove(_ path: String) throws(SystemError) {
    let isGone = unlink(path.systemString) == 0 || errno == ENOENT
    if isGone { return }
    for name in try list(path) { try remove("\(path)/\(name)") }
    guard rmdir(path.systemString) == 0 else { throw SystemError() }
  }

  /// The absolute path with no links in it, if the file exists.
  package static func resolve(_ path: String) -> String? {
    guard let resolved = realpath(path.systemString, nil) else { return nil }
    defer { free(resolved) }
    return String(systemString: resolved)
  }

  package static func join(_ folder: String, _ name: String) -> String {
    folder.utf8.last == UInt8(ascii: "/") ? folder + name : "\(folder)/\(name)"
  }

  package static func name(of path: String) -> String {
    path.utf8.split(separator: UInt8(ascii: "/")).last.map { String(Substring($0)) } ?? ""
  }

  package static func folder(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
    return slash == path.startIndex ? "/" : String(path[..<slash])
  }
}
