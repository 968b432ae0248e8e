import Platform
import Resources
import Text
import TextMate

/// The grammars in a folder that was never installed, as `--textmate` names one. Their files can have any names.
///
/// To parse hundreds of grammars takes most of a second. So the file that is named after a scope is tried first, and
/// otherwise a search of the bytes says which files are worth parsing.
final class LooseGrammars: Sendable {
  /// What the bytes of a file say about it, without parsing.
  private struct Glance {
    /// A scope's name ends within this many bytes of its key, however the file is laid out.
    private static let valueBytes = 512

    let path: String
    /// What follows each `scopeName`. It is empty for a file in an encoding other than UTF-8.
    private let afterScopeKeys: [[UInt8]]
    let mayInject: Bool
    let mayClaimFiles: Bool

    init(path: String, bytes: [UInt8]) {
      self.path = path
      let keys = bytes.offsets(of: "scopeName")
      afterScopeKeys = zip(keys, keys.dropFirst() + [bytes.count]).map { Array(bytes[$0..<$1].prefix(Self.valueBytes)) }
      func mayHave(_ key: String) -> Bool { keys.isEmpty || !bytes.offsets(of: key).isEmpty }
      mayInject = mayHave("injectTo")
      mayClaimFiles = mayHave("fileTypes") || mayHave("firstLineMatch")
    }

    func mayDefine(_ scope: String) -> Bool { afterScopeKeys.isEmpty || mentions(scope) }

    /// Whether a string of JSON or of a property list with just this scope follows the key.
    func mentions(_ scope: String) -> Bool {
      afterScopeKeys.contains { text in ["\"\(scope)\"", ">\(scope)<"].contains { !text.offsets(of: $0).isEmpty } }
    }
  }

  private let folder: String
  private let glances = Monitor<[Glance]?>(nil)
  private let headers = Monitor<[String: Result<GrammarHeader, Problem>]>([:])
  private let claims = Monitor<SetIndex?>(nil)

  init(folder: String) { self.folder = folder }

  /// Returns the path of a scope's grammar. It throws if the only file that seems to define the scope is broken.
  func path(ofGrammar scope: String) throws(Problem) -> String? {
    guard !scope.isEmpty else { return nil }
    let named = Files.join(folder, "\(scope).json")
    let hasNamedFile = !scope.contains("/") && Files.kind(of: named) == .file
    if hasNamedFile, (try? header(at: named).get())?.scopeName == scope { return named }

    var firstProblem: Problem?
    if hasNamedFile, case .failure(let problem) = header(at: named) { firstProblem = problem }
    for glance in allGlances where glance.mayDefine(scope) {
      switch header(at: glance.path) {
      case .success(let header): if header.scopeName == scope { return glance.path }
      case .failure(let problem): if glance.mentions(scope) { firstProblem = firstProblem ?? problem }
      }
    }
    if let firstProblem { throw firstProblem }
    return nil
  }

  func injections(into scope: String) -> [String] {
    allGlances.filter(\.mayInject).compactMap { try? header(at: $0.path).get() }
      .filter { $0.injectTo.contains(scope) }.map(\.scopeName)
  }

  /// The files that the grammars claim. Each grammar is a language, which has the name of its scope.
  var index: SetIndex {
    if let known = claims.update({ $0 }) { return known }
    var builder = SetIndexBuilder()
    for glance in allGlances where glance.mayClaimFiles {
      guard let header = try? header(at: glance.path).get() else { continue }
      builder.add(InstalledLanguage(name: header.scopeName, grammar: header))
    }
    let index = SetIndex(builder.bytes)
    claims.update { $0 = index }
    return index
  }

  private var allGlances: [Glance] {
    glances.update { known in
      if let known { return known }
      let paths = ((try? Files.list(folder)) ?? []).map { Files.join(folder, $0) }
      let all = paths.filter { Files.kind(of: $0) == .file }.map {
        Glance(path: $0, bytes: Files.kind(of: $0) == .file ? (try? Files.read($0)) ?? [] : [])
      }
      known = all
      return all
    }
  }

  private func header(at path: String) -> Result<GrammarHeader, Problem> {
    if let known = headers.update({ $0[path] }) { return known }
    let result = Result { () throws(Problem) in try GrammarHeader(SourceFile(reading: path)) }
    headers.update { $0[path] = result }
    return result
  }
}

extension InstalledLanguage {
  /// Makes the language of a grammar that comes alone. Each of its `fileTypes` is an extension and a file name.
  package init(name: String, grammar header: GrammarHeader) {
    self.init(name: name, title: header.name ?? name)
    scopeName = header.scopeName
    extensions = header.fileTypes.map { String($0.drop { $0 == "." }) }
    // A short word in lower case is only an extension, or else a script that is called `m` or `in` would be claimed.
    fileNames = header.fileTypes.filter { type in !type.allSatisfy { $0.isLowercase || $0.isNumber } }
    firstLines = header.firstLineMatch.map { [$0] } ?? []
  }
}

extension [UInt8] {
  /// Returns the offset of each occurrence of a text that is not empty.
  fileprivate func offsets(of text: String) -> [Int] {
    let wanted = [UInt8](text.utf8)
    // Capitals are rare in grammars, so the search stops at few places if it looks for one.
    let anchor = wanted.firstIndex { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) } ?? 0
    var offsets: [Int] = []
    var position = anchor
    while position < count, case let found = index(of: wanted[anchor], in: position..<count), found < count {
      if self[(found - anchor)...].starts(with: wanted) { offsets.append(found - anchor) }
      position = found + 1
    }
    return offsets
  }
}
