import JSON
import Resources
import Tokens

package struct Style: Hashable, Sendable {
  package enum Emphasis: String, CaseIterable, Sendable {
    case bold, italic, underline, strikethrough
  }

  package var foreground: Color?
  package var background: Color?
  package var emphasis: Set<Emphasis> = []

  package init(foreground: Color? = nil, emphasis: Set<Emphasis> = []) {
    (self.foreground, self.emphasis) = (foreground, emphasis)
  }

  /// From words such as `#ff8800 on #202020 bold`.
  init(_ text: String) throws(Problem) {
    var words = text.split(separator: " ").map(String.init)[...]
    while let word = words.popFirst() {
      if let emphasis = Emphasis(rawValue: word) {
        self.emphasis.insert(emphasis)
      } else if word == "on", let color = words.popFirst().flatMap({ Color($0) }) {
        background = color
      } else if let color = Color(word) {
        foreground = color
      } else {
        throw Problem(
          "'\(text)' is no style. Write a colour such as #80c0ff, 'on' and a colour, bold, italic, underline or strikethrough"
        )
      }
    }
  }

  package var isPlain: Bool { self == Style() }

  package var json: JSON {
    var json: JSON = [
      "foreground": foreground.map { .string($0.hex) }, "background": background.map { .string($0.hex) },
    ]
    for flag in Emphasis.allCases where emphasis.contains(flag) { json[flag.rawValue] = true }
    return json
  }
}

/// Styles for token names, and the colours of an editor around them.
package struct Theme: Sendable {
  package enum Part: String, CaseIterable, Sendable {
    case foreground, background, cursor, selection, currentLine, lineNumber
    /// The four categories of message.
    case live, error, warning, informational
  }

  package struct Font: Equatable, Decodable, Sendable {
    package let family: String
    package let size: Double?
  }

  package var name: String
  package var colors: [Part: Color] = [:]
  package var styles: [String: Style] = [:]
  package var font: Font?

  /// A theme that leaves the background to the terminal counts as dark.
  package var isDark: Bool { colors[.background]?.isDark ?? true }

  /// With a stand-in for one that the theme does not give.
  package subscript(part: Part) -> Color {
    if let color = colors[part] { return color }
    func mix(_ alpha: String) -> Color {
      Color(self[.foreground].hex + alpha, over: self[.background]) ?? self[.foreground]
    }
    return switch part {
    case .background: Color(hex: 0x000000)
    case .foreground: Color(hex: isDark ? 0xE0E0E0 : 0x202020)
    case .cursor: self[.foreground]
    case .selection: mix("40")
    case .currentLine: mix("14")
    case .lineNumber: mix("a0")
    case .live: .palette(isDark ? 10 : 2)
    case .error: .palette(isDark ? 9 : 1)
    case .warning: .palette(isDark ? 11 : 3)
    case .informational: .palette(isDark ? 12 : 4)
    }
  }

  /// The style of the name, or else of its nearest fallback along the dots.
  package func style(for kind: TokenKind) -> Style { kind.lineage.lazy.compactMap { styles[$0] }.first ?? Style() }

  package var json: JSON {
    [
      "name": .string(name), "appearance": isDark ? "dark" : "light",
      "colors": .object(Part.allCases.map { .init($0.rawValue, .string(self[$0].hex)) }),
      "styles": .object(styles.sorted { $0.key < $1.key }.map { .init($0.key, $0.value.json) }),
      "font": font.map { ["family": .string($0.family), "size": $0.size.map(JSON.real)] },
    ]
  }
}
