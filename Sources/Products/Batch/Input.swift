import Platform
import Resources
import Text

/// One text to highlight.
package struct Input: Sendable {
  /// The path as the user would write it. `-` is standard input.
  package let path: String
  /// The absolute path, with the links in its folders resolved.
  let absolutePath: String
  /// Whether the file was found in a folder, and not named by the user.
  let wasFound: Bool
  /// Why the input cannot be used, if that is known before it is read.
  fileprivate var problem: Problem?
  /// Where the output goes, if not to standard output.
  package fileprivate(set) var outputPath: String?

  /// The files that the paths stand for, in order. In a folder, what git would ignore is left out, as is `skipping`.
  package static func all(for paths: [String], skipping: String? = nil) -> [Input] {
    let skipped = skipping.flatMap(Files.resolve)
    var inputs: [Input] = []
    func walk(_ folder: String, _ absolute: String, _ inherited: IgnoreRules) {
      var rules = inherited
      rules.enter(absolute)
      do {
        for name in try Files.list(folder) where name != ".git" {
          let path = Files.join(folder, name)
          let absolute = Files.join(absolute, name)
          // A link to a folder could lead in a circle, and a pipe or device might never end.
          let isFolder = Files.kind(of: path, followingLinks: false) == .folder
          guard isFolder || Files.kind(of: path) == .file, absolute != skipped,
            !rules.ignores(absolute, isFolder: isFolder)
          else { continue }
          if isFolder {
            walk(path, absolute, rules)
          } else {
            inputs.append(Input(path: path, absolutePath: absolute, wasFound: true))
          }
        }
      } catch {
        inputs.append(
          Input(path: folder, absolutePath: absolute, wasFound: true, problem: Problem("\(error)", in: folder)))
      }
    }
    for path in paths {
      if path != "-", Files.isFolder(path) {
        walk(path, absolute(path), IgnoreRules(above: absolute(path)))
      } else {
        inputs.append(Input(path: path, absolutePath: absolute(path), wasFound: false))
      }
    }
    return inputs
  }

  /// Reads the text as UTF-8. With a `lineLimit`, a large file is read only until some way past that many lines.
  /// The result is nil for a binary file in a folder.
  func read(with transcoder: Transcoder?, lineLimit: Int? = nil) throws(Problem) -> Excerpt? {
    if let problem { throw problem }
    var ends: (head: [UInt8], tail: [UInt8], size: Int)?
    let raw: [UInt8]
    do {
      if let lineLimit, path != "-", transcoder == nil {
        ends = try Excerpt.rawEnds(ofFile: path, lineLimit: lineLimit)
      }
      raw =
        if let ends { ends.head } else if path == "-" { try Descriptor.standardInput.readToEnd() } else {
          try Files.read(path)
        }
    } catch {
      throw Problem(error.description, in: path)
    }
    let text = DecodedText(transcoder?.utf8(from: raw) ?? raw)
    guard text.isBinary else {
      return Excerpt(
        bytes: text.utf8, tail: DecodedText(ends?.tail ?? [], isStartOfFile: false).utf8,
        fileSize: ends?.size ?? text.utf8.count, isWhole: ends == nil,
        notices: text.hasStrayBytes ? [Self.strayByteNotice(about: path)] : [])
    }
    if wasFound { return nil }
    throw Problem("this is a binary file. If it is UTF-16 with no byte order mark, pass --encoding UTF-16LE", in: path)
  }

  static func strayByteNotice(about path: String) -> String {
    "\(path): this is not UTF-8, and was read as Windows-1252. If that is wrong, pass --encoding"
  }

  fileprivate static func absolute(_ path: String) -> String {
    if Files.isFolder(path) { return Files.resolve(path) ?? path }
    return Files.join(Files.resolve(Files.folder(of: path)) ?? Files.folder(of: path), Files.name(of: path))
  }
}

extension [Input] {
  /// Gives each input a file under `folder`, by its path from the deepest folder that holds all of `paths`. So two
  /// inputs never share an output. A file that is named twice is written once.
  package func mirrored(from paths: [String], into folder: String, fileExtension: String) -> [Input] {
    func parts(_ path: String) -> [Substring] { path.utf8.split(separator: UInt8(ascii: "/")).map(Substring.init) }
    let roots = paths.filter(Files.exists).map { parts(Input.absolute(Files.isFolder($0) ? $0 : Files.folder(of: $0))) }
    let sharedDepth = roots.map { zip($0, roots[0]).prefix(while: ==).count }.min() ?? 0
    let sources = Set(map(\.absolutePath))
    let target = Files.resolve(folder) ?? folder
    // Paths are compared as bytes, since strings that differ only in how they compose an accent are equal.
    var seen: Set<[UInt8]> = []
    return filter { seen.insert([UInt8]($0.absolutePath.utf8)).inserted }.map { input in
      var input = input
      let relative = parts(input.absolutePath).dropFirst(sharedDepth).joined(separator: "/") + "." + fileExtension
      input.outputPath = Files.join(folder, relative)
      if sources.contains(Files.join(target, relative)) {
        input.problem = Problem("its output would overwrite the input \(Files.join(folder, relative))", in: input.path)
      }
      return input
    }
  }
}
