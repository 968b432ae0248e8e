import Languages
import Platform
import Resources
import Text
import TextMate

/// Writes one `TextMateSet` into a folder that nothing reads yet.
package struct SetWriter {
  /// The most bytes of a scope. With each of them escaped, it still fits in a file name.
  private static let longestScopeBytes = 80

  package let layout: TextMateSet.Layout
  var index = SetIndexBuilder()
  private(set) var scopeNames: Set<String> = []

  init(folder: String) { layout = TextMateSet.Layout(folder: folder) }

  /// Adds a grammar, unless there is one of its scope already. It is also injected into the scopes in `injectTo`.
  @discardableResult
  mutating func add(grammar file: SourceFile, injectTo: [String] = []) throws -> GrammarHeader {
    let header = try GrammarHeader(file)
    let scope = header.scopeName
    guard (1...Self.longestScopeBytes).contains(scope.utf8.count), scope.utf8.allSatisfy({ $0 >= .space }) else {
      throw Problem("scopeName must have 1 to \(Self.longestScopeBytes) bytes, and no control character", in: file.path)
    }
    let isPropertyList = PropertyList.isXML(file)
    let fileName = Self.escaped(scope) + (isPropertyList ? ".plist" : ".json")
    if scopeNames.insert(scope).inserted {
      try Files.write(PackedGrammar(file).bytes, to: layout.packed(fileName))
      try Files.write(file.bytes, to: layout.original(fileName))
    }
    index.add(grammar: scope, fileName: fileName, injectTo: header.injectTo + injectTo)
    return header
  }

  /// Writes another file of the set, such as a licence.
  package func write(_ bytes: [UInt8], to relativePath: String) throws(SystemError) {
    try Files.write(bytes, to: "\(layout.folder)/\(relativePath)")
  }

  func finish() throws(SystemError) { try Files.write(index.bytes, to: layout.index) }

  /// Returns a scope as part of a file name. Any byte that might mean something in a path is written as `%2f` is.
  private static func escaped(_ scope: String) -> String {
    scope.utf8.map { byte in
      let character = String(UnicodeScalar(byte))
      return character == "." || Language.isPlainName(character) ? character : "%" + String(byte, radix: 16)
    }.joined()
  }
}
