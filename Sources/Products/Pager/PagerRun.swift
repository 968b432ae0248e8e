import Batch
import Platform
import Rendering
import Themes

/// Repaints standard input as it arrives.
package struct PagerRun {
  private let languages: DiffLanguages
  private var repainter: Repainter

  package init(languages: DiffLanguages, theme: Theme, depth: ANSIFormat.Depth?) {
    self.languages = languages
    repainter = Repainter(languages: languages, objects: GitObjects(), theme: theme, depth: depth)
  }

  /// A reader that takes no more holds this back, and with it the program that writes the input.
  package mutating func run(to output: Descriptor, complain: (String) -> Void) throws {
    var reader = LineReader(whileOpen: output)
    while let lines = try reader.nextLines() {
      try output.write(all: repainter.repaint(lines))
      languages.takeNotices().forEach(complain)
    }
    try output.write(all: repainter.finish())
  }
}
