import Text
import Themes

/// The colours and emphasis that a terminal writes with. ECMA-48 calls the escape codes that choose them SGR.
package struct Pen: Equatable, Sendable {
  package enum Ink: Equatable, Sendable {
    /// One of the terminal's own sixteen colours.
    case palette(UInt8)
    /// One of 256 colours.
    case indexed(UInt8)
    case rgb(red: UInt8, green: UInt8, blue: UInt8)

    /// Makes the nearest ink that a terminal can show.
    package init(_ color: Color, depth: ANSIFormat.Depth) {
      switch (color, depth) {
      case (.rgb(let red, let green, let blue), .trueColor): self = .rgb(red: red, green: green, blue: blue)
      case (.rgb, .twoHundredFiftySix): self = .indexed(UInt8(color.nearestOf256))
      case (.rgb, .sixteen), (.palette, _): self = .palette(color.nearestOf16)
      }
    }
  }

  /// An attribute's raw value is the parameter that turns it on. A pen cannot make text blink or hide it.
  package enum Attribute: UInt8, CaseIterable, Sendable {
    case bold = 1
    case faint = 2
    case italic = 3
    case underline = 4
    case reverse = 7
    case strikethrough = 9
  }

  package static let resetCode = Array("\u{1B}[0m".utf8)
  private static let codeStart = Array("\u{1B}[".utf8)
  private static let allAttributes = Attribute.allCases

  package var foreground: Ink?
  package var background: Ink?
  /// Each attribute has the bit of its raw value.
  private var attributes: UInt16 = 0

  package init(foreground: Ink? = nil, background: Ink? = nil, attribute: Attribute? = nil) {
    self.foreground = foreground
    self.background = background
    if let attribute { self[attribute] = true }
  }

  /// With no `depth`, the pen is plain.
  package init(_ style: Style, depth: ANSIFormat.Depth?) {
    guard let depth else { return }
    foreground = style.foreground.map { Ink($0, depth: depth) }
    background = style.background.map { Ink($0, depth: depth) }
    self[.bold] = style.emphasis.contains(.bold)
    self[.italic] = style.emphasis.contains(.italic)
    self[.underline] = style.emphasis.contains(.underline)
    self[.strikethrough] = style.emphasis.contains(.strikethrough)
  }

  package subscript(attribute: Attribute) -> Bool {
    get { attributes & 1 << attribute.rawValue != 0 }
    set {
      let bit: UInt16 = 1 << attribute.rawValue
      attributes = newValue ? attributes | bit : attributes & ~bit
    }
  }

  package var isPlain: Bool { foreground == nil && background == nil && attributes == 0 }

  /// The escape code that turns the plain pen into this one. It is empty for the plain pen.
  var code: [UInt8] {
    guard !isPlain else { return [] }
    var code = ByteBuffer()
    writeCode(afterReset: false, to: &code)
    return code.finish()
  }

  /// Writes the escape code of a pen that is not plain. With `afterReset`, the code works after any other pen.
  func writeCode(afterReset: Bool, to output: inout ByteBuffer) {
    var isFirst = true
    func write(_ parameter: UInt8) {
      if isFirst { output += Self.codeStart } else { output.append(UInt8(ascii: ";")) }
      isFirst = false
      if parameter >= 100 { output.append(UInt8(ascii: "0") + parameter / 100) }
      if parameter >= 10 { output.append(UInt8(ascii: "0") + parameter / 10 % 10) }
      output.append(UInt8(ascii: "0") + parameter % 10)
    }
    if afterReset { write(PenParameter.reset) }
    if attributes != 0 {
      for attribute in Self.allAttributes where self[attribute] { write(attribute.rawValue) }
    }
    foreground?.forEachParameter(base: PenParameter.foregroundBase, write)
    background?.forEachParameter(base: PenParameter.backgroundBase, write)
    output.append(UInt8(ascii: "m"))
  }
}

/// The numbers in the escape codes of pens.
package enum PenParameter {
  package static let reset: UInt8 = 0
  /// Added to the parameter of an attribute, this gives the one that turns it off. That of faint also ends bold.
  package static let offOffset: UInt8 = 20
  /// The parameters for black. The other hues follow it.
  package static let foregroundBase: UInt8 = 30
  package static let backgroundBase: UInt8 = 40
  /// The colour of an underline is chosen like the other two, but only outside the palette.
  package static let underlineBase: UInt8 = 50
  /// Added to a base, this gives the parameter that is followed by a mode and a colour outside the palette.
  package static let extendedOffset: UInt8 = 8
  /// Added to a base, this gives the parameter for the terminal's usual colour.
  package static let usualOffset: UInt8 = 9
  /// Added to a base, this gives the parameter for bright black.
  package static let brightOffset: UInt8 = 60
  package static let rgbMode: UInt8 = 2
  package static let indexedMode: UInt8 = 5
}

extension Pen.Ink {
  @inline(__always)
  fileprivate func forEachParameter(base: UInt8, _ body: (UInt8) -> Void) {
    switch self {
    case .palette(let index):
      let hue = index % Color.firstBrightIndex
      body(index >= Color.firstBrightIndex ? base + PenParameter.brightOffset + hue : base + hue)
    case .indexed(let index):
      body(base + PenParameter.extendedOffset)
      body(PenParameter.indexedMode)
      body(index)
    case .rgb(let red, let green, let blue):
      body(base + PenParameter.extendedOffset)
      body(PenParameter.rgbMode)
      body(red)
      body(green)
      body(blue)
    }
  }
}
