import Pager
import Rendering
import TestSupport
import Text
import Themes

final class KnownObjects: ObjectSource {
  var texts: [String: String]
  private(set) var asked: [String] = []

  init(_ texts: [String: String] = [:]) { self.texts = texts }

  func blob(_ id: String) -> [UInt8]? {
    asked.append(id)
    return texts[id].map { Array($0.utf8) }
  }
}

func repaint(
  _ input: String, objects: KnownObjects = KnownObjects(), depth: ANSIFormat.Depth? = .twoHundredFiftySix,
  partBytes: Int = Repainter.usualPartBytes
) throws -> String {
  var repainter = Repainter(
    languages: DiffLanguages(catalog: Project.catalog), objects: objects, theme: try Theme("dark", folder: nil),
    depth: depth, partBytes: partBytes)
  return String(decoding: repainter.repaint(Array(input.utf8)) + repainter.finish(), as: UTF8.self)
}

/// The pager's output, as each scalar with the parameters of the escape code before it.
struct Screen {
  struct Cell: Equatable {
    let scalar: Unicode.Scalar
    let code: String

    /// The code without its background.
    var ink: String { code.replacing(/;?48;5;\d+/, with: "") }
    var background: Int? { code.firstMatch(of: /48;5;(\d+)/).flatMap { Int($0.1) } }
  }

  private(set) var cells: [Cell] = []

  init(_ output: String) {
    var code = ""
    var rest = output.unicodeScalars[...]
    while let scalar = rest.popFirst() {
      guard scalar == "\u{1B}" else {
        cells.append(Cell(scalar: scalar, code: code))
        continue
      }
      let parameters = rest.dropFirst().prefix { "0123456789;".unicodeScalars.contains($0) }
      guard rest.first == "[", rest[parameters.endIndex...].first == "m" else {
        cells.append(Cell(scalar: scalar, code: code))
        continue
      }
      code = String(parameters).replacing(/^0(;|$)/, with: "")
      rest = rest[parameters.endIndex...].dropFirst()
    }
  }

  var text: [Unicode.Scalar] { cells.map(\.scalar) }

  /// The first cell of the first occurrence of `part`.
  subscript(part: String) -> Cell? {
    cells.indices.first { cells[$0...].map(\.scalar).starts(with: part.unicodeScalars) }.map { cells[$0] }
  }

  /// The stretches of text that have one of these backgrounds.
  func text(on backgrounds: Int...) -> [String] {
    cells.split { !backgrounds.contains($0.background ?? -1) }.map {
      String(String.UnicodeScalarView($0.map(\.scalar)))
    }
  }
}
