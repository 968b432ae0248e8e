import Platform
import Text

/// Where the whole text of a changed file comes from.
package protocol ObjectSource: AnyObject {
  /// Returns the content of the file that has this id, or nil if it is not at hand.
  func blob(_ id: String) -> [UInt8]?
}

/// The objects of the repository around the working folder, read through one `git cat-file` that starts when needed.
package final class GitObjects: ObjectSource {
  /// A larger file would take long to read and to lex, so its hunks are coloured alone.
  private static let blobLimit = 4 << 20
  /// If git takes longer than this for one object, it is asked no more.
  private static let patience = Duration.seconds(2)
  /// In a partial clone, git would otherwise fetch a missing object from the network.
  private static let command = ["env", "GIT_NO_LAZY_FETCH=1", "git", "cat-file", "--batch"]

  private var git: ChildProcess?
  private var hasFailed = false

  package init() {}

  package func blob(_ id: String) -> [UInt8]? {
    guard !hasFailed else { return nil }
    do {
      return try ask(for: id)
    } catch {
      // There is no git or no repository. That is usual for a patch that came by mail, so it is no error.
      hasFailed = true
      git = nil
      return nil
    }
  }

  /// git answers with the line `ID TYPE SIZE`, the content and an LF. For an unknown id, the line has only two words.
  private func ask(for id: String) throws(SystemError) -> [UInt8]? {
    let git = if let git { git } else { try ChildProcess(Self.command, output: .capturedWithoutErrors) }
    self.git = git
    try git.channel.write(all: Array(id.utf8) + [.lineFeed])
    let deadline = currentInstant() + Self.patience
    var answer: [UInt8] = []
    while !answer.contains(.lineFeed) { try read(from: git.channel, into: &answer, until: deadline) }

    let headerEnd = answer.index(of: .lineFeed, in: answer.indices)
    let words = String(decoding: answer[..<headerEnd], as: UTF8.self).split(separator: " ")
    guard words.count == 3, let size = Int(words[2]) else { return nil }
    guard (0...Self.blobLimit).contains(size) else {
      // Starting git again costs less than reading past the object.
      self.git = nil
      return nil
    }
    let content = (0..<size).shifted(by: headerEnd + 1)
    while answer.count <= content.upperBound { try read(from: git.channel, into: &answer, until: deadline) }
    return words[1] == "blob" ? Array(answer[content]) : nil
  }

  private func read(from channel: Descriptor, into bytes: inout [UInt8], until deadline: Instant) throws(SystemError) {
    guard Watch.wait(for: [Watch(channel, reading: true)], until: deadline) == [true] else {
      throw SystemError(code: ETIMEDOUT)
    }
    if try channel.read(into: &bytes) == 0 { throw SystemError(code: EPIPE) }
  }
}
