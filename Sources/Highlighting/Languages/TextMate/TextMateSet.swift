import Platform
import Resources
import TextMate

/// An installed set of TextMate grammars, with their languages. It is the folder `textmate/NAME` in a grammars folder:
///
///     index        a `SetIndex`
///     originals/   each grammar as it came
///     packed/      each grammar as the bytes of a `PackedGrammar`, under the same file name
///
/// The packed files are only a cache. A grammar whose packed file is from another limn is read from its original.
package struct TextMateSet: Sendable {
  /// The name of the set that comes with limn. The user's sets come before it.
  package static let linguist = "linguist"

  /// Where the parts of a set are.
  package struct Layout: Sendable {
    package let folder: String

    package init(folder: String) { self.folder = folder }

    package var index: String { "\(folder)/index" }
    /// Only Linguist's set has this `DetectionFile`.
    package var detection: String { "\(folder)/detection" }
    package func original(_ fileName: String) -> String { "\(folder)/originals/\(fileName)" }
    package func packed(_ fileName: String) -> String { "\(folder)/packed/\(fileName)" }
  }

  package let layout: Layout
  package let index: SetIndex

  package var name: String { Files.name(of: layout.folder) }

  /// Returns the folder of the sets in a grammars folder.
  package static func home(in grammars: String) -> String { "\(grammars)/textmate" }

  /// Returns the names of the sets in a grammars folder. A set that is being installed has no plain name yet.
  package static func names(in grammars: String) -> [String] {
    ((try? Files.list(home(in: grammars))) ?? []).filter(Language.isPlainName)
  }

  init(folder: String) throws(Problem) {
    layout = Layout(folder: folder)
    do { index = SetIndex(try Files.read(layout.index)) } catch {
      throw Problem("\(error); install these grammars again", in: layout.index)
    }
    guard index.format == SetIndex.format else {
      throw Problem("this is damaged, or from another version of limn; install these grammars again", in: layout.index)
    }
  }

  func grammar(_ scope: String) throws(Problem) -> PackedGrammar? {
    guard let fileName = index.fileName(ofGrammar: scope) else { return nil }
    let original = layout.original(fileName)
    let packed = (try? Files.read(layout.packed(fileName))).flatMap { PackedGrammar(packed: $0, path: original) }
    var grammar = if let packed { packed } else { try PackedGrammar(SourceFile(reading: original)) }
    grammar.isShipped = name == Self.linguist
    return grammar
  }
}
