import Languages
import Platform
import Resources

/// The folder of TextMate sets inside a grammars folder. A set appears in it whole or not at all.
package struct SetFolder {
  private let grammars: String

  package init(inGrammars grammars: String) { self.grammars = grammars }

  package var installed: [String] { TextMateSet.names(in: grammars) }

  /// Has `fill` write a set, and then puts it in the place of any set of that name. `fill` also gets a scratch folder.
  func install(_ name: String, fill: (inout SetWriter, _ scratch: String) throws -> Void) throws {
    try withWorkFolder(in: TextMateSet.home(in: grammars)) { work in
      var writer = SetWriter(folder: "\(work)/new")
      try Files.makeFolder("\(work)/scratch")
      try fill(&writer, "\(work)/scratch")
      try writer.finish()
      try replaceFolder(path(of: name), with: writer.layout.folder, keepingOldAs: "\(work)/old")
    }
  }

  /// Removes a set. It is first moved away, so that no reader finds a part of it.
  package func remove(_ name: String) throws {
    guard installed.contains(name) else { throw Problem("no grammar '\(name)' is installed here", in: grammars) }
    try withWorkFolder(in: TextMateSet.home(in: grammars)) { work in try Files.move(path(of: name), to: "\(work)/old") }
  }

  private func path(of name: String) -> String { "\(TextMateSet.home(in: grammars))/\(name)" }
}
