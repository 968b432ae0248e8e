/// A colour: an exact one, or one of the terminal's sixteen.
package enum Color: Hashable, Sendable {
  case rgb(red: UInt8, green: UInt8, blue: UInt8)
  /// An index into the terminal's palette, in which the eight hues are followed by their bright forms.
  case palette(UInt8)

  /// The hues of the palette, in its order. From the lowest, the bits of a hue's number are red, green and blue.
  enum Hue: UInt8, CaseIterable {
    case black, red, green, yellow, blue, magenta, cyan, white
  }

  /// The index in the palette of the first bright colour.
  package static let firstBrightIndex: UInt8 = 8
  /// The names by which themes give the hues, in the order of `Hue`.
  private static let hueNames = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
  private static let brightPrefix = "bright-"
  /// What the palette's colours look like where there is no terminal to ask.
  private static let paletteValues: [UInt32] = [
    0x000000, 0xC62828, 0x2E9E44, 0xB8960C, 0x3465D8, 0xB040B8, 0x1C9AA8, 0xD0D0D0,
    0x707070, 0xF25555, 0x4FD06A, 0xE8D24A, 0x6C9BFF, 0xE076E8, 0x4FD6E2, 0xFFFFFF,
  ]
  /// The highest value of a channel, and of alpha.
  private static let full = 255
  /// How much red, green and blue count in brightness, in thousandths, according to ITU-R BT.601.
  private static let brightnessWeights = [299, 587, 114]
  /// Half of the greatest brightness, in thousandths.
  private static let middleBrightness = 128_000

  /// Makes a colour from `0xRRGGBB`.
  init(hex value: UInt32) {
    self = .rgb(red: UInt8(value >> 16 & 0xFF), green: UInt8(value >> 8 & 0xFF), blue: UInt8(value & 0xFF))
  }

  init(_ hue: Hue, isBright: Bool) { self = .palette(hue.rawValue + (isBright ? Self.firstBrightIndex : 0)) }

  /// Reads `#rgb`, `#rrggbb`, or a name such as `red` or `bright-blue`.
  /// The first two may end in an alpha, with which the colour is blended over `backdrop` if there is one.
  package init?(_ text: String, over backdrop: Color? = nil) {
    guard text.hasPrefix("#") else {
      let isBright = text.hasPrefix(Self.brightPrefix)
      let name = String(text.dropFirst(isBright ? Self.brightPrefix.count : 0))
      guard let index = Self.hueNames.firstIndex(of: name) else { return nil }
      self.init(Hue.allCases[index], isBright: isBright)
      return
    }
    guard let values = Self.values(ofHexDigits: text.dropFirst()) else { return nil }
    self = .rgb(red: UInt8(values[0]), green: UInt8(values[1]), blue: UInt8(values[2]))
    if let alpha = values.dropFirst(3).first, let backdrop { self = blended(over: backdrop, alpha: alpha) }
  }

  /// Red, green and blue, each from 0 to 255.
  package var channels: [Int] {
    switch self {
    case .rgb(let red, let green, let blue): [Int(red), Int(green), Int(blue)]
    case .palette(let index): Color(hex: Self.paletteValues[Int(index) % Self.paletteValues.count]).channels
    }
  }

  /// The colour as `#rrggbb`.
  package var hex: String { "#" + channels.map { ($0 < 0x10 ? "0" : "") + String($0, radix: 16) }.joined() }

  package var isDark: Bool {
    let brightness = zip(channels, Self.brightnessWeights).map(*).reduce(0, +)
    return brightness < Self.middleBrightness
  }

  /// The index of the nearest colour in a terminal with 256 of them.
  package var nearestOf256: Int { TerminalColors.nearestOf256(to: channels) }

  /// The index of the most similar colour in the terminal's palette.
  package var nearestOf16: UInt8 {
    if case .palette(let index) = self { return index }
    return TerminalColors.nearestOf16(to: channels)
  }

  /// Returns what this colour looks like over another, with an opacity from 0 to 255.
  package func blended(over backdrop: Color, alpha: Int) -> Color {
    let mixed = zip(channels, backdrop.channels).map { front, back in
      let weightedSum = front * alpha + back * (Self.full - alpha)
      return UInt8((weightedSum + Self.full / 2) / Self.full)
    }
    return .rgb(red: mixed[0], green: mixed[1], blue: mixed[2])
  }

  /// Returns the three or four values that are written with one or two digits each, or nil for any other text.
  private static func values(ofHexDigits text: Substring) -> [Int]? {
    let digits = text.compactMap(\.hexDigitValue)
    guard digits.count == text.count else { return nil }
    switch digits.count {
    case 3, 4: return digits.map { $0 << 4 | $0 }
    case 6, 8: return stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
    default: return nil
    }
  }
}
