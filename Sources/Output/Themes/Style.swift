import JSON
import Resources

/// How a token looks. Where a colour is nil, the text keeps the theme's usual one.
package struct Style: Hashable, Sendable {
  package enum Emphasis: String, CaseIterable, Sendable {
    case bold, italic, underline, strikethrough
  }

  package let foreground: Color?
  package let background: Color?
  package let emphasis: Set<Emphasis>

  package init(foreground: Color? = nil, background: Color? = nil, emphasis: Set<Emphasis> = []) {
    self.foreground = foreground
    self.background = background
    self.emphasis = emphasis
  }

  /// Reads a style from words such as `#ff8800 on #202020 bold`.
  init(_ text: String) throws(Problem) {
    var foreground: Color?
    var background: Color?
    var emphasis: Set<Emphasis> = []
    var words = text.split(separator: " ").map(String.init)[...]
    while let word = words.popFirst() {
      if let flag = Emphasis(rawValue: word) {
        emphasis.insert(flag)
      } else if word == "on", let color = words.popFirst().flatMap({ Color($0) }) {
        background = color
      } else if let color = Color(word) {
        foreground = color
      } else {
        let advice = "Write a colour such as #80c0ff, 'on' and a colour, bold, italic, underline or strikethrough"
        throw Problem("'\(text)' is no style. \(advice)")
      }
    }
    self.init(foreground: foreground, background: background, emphasis: emphasis)
  }

  package var isPlain: Bool { self == Style() }

  /// The style's emphases, always in the same order.
  package var orderedEmphasis: [Emphasis] { Emphasis.allCases.filter(emphasis.contains) }

  package var json: JSON {
    var json: JSON = [
      "foreground": foreground.map { .string($0.hex) },
      "background": background.map { .string($0.hex) },
    ]
    for flag in orderedEmphasis { json[flag.rawValue] = true }
    return json
  }
}
