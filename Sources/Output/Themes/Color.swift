/// A colour: exact, or one of the terminal's sixteen.
package enum Color: Hashable, Sendable {
  case rgb(red: UInt8, green: UInt8, blue: UInt8)
  case palette(UInt8)

  private static let paletteNames = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
  /// What the sixteen look like where there is no terminal to ask.
  private static let paletteValues: [UInt32] = [
    0x000000, 0xC62828, 0x2E9E44, 0xB8960C, 0x3465D8, 0xB040B8, 0x1C9AA8, 0xD0D0D0,
    0x707070, 0xF25555, 0x4FD06A, 0xE8D24A, 0x6C9BFF, 0xE076E8, 0x4FD6E2, 0xFFFFFF,
  ]

  init(hex value: UInt32) {
    self = .rgb(red: UInt8(value >> 16 & 0xFF), green: UInt8(value >> 8 & 0xFF), blue: UInt8(value & 0xFF))
  }

  /// `#rgb`, `#rrggbb`, or a name such as `red` or `bright-blue`. A colour with alpha is blended over `backdrop`.
  package init?(_ text: String, over backdrop: Color? = nil) {
    guard text.hasPrefix("#") else {
      let isBright = text.hasPrefix("bright-")
      guard let index = Self.paletteNames.firstIndex(of: String(text.dropFirst(isBright ? 7 : 0))) else { return nil }
      self = .palette(UInt8(index + (isBright ? 8 : 0)))
      return
    }
    let digits = text.dropFirst().compactMap(\.hexDigitValue)
    guard digits.count == text.count - 1, [3, 4, 6, 8].contains(digits.count) else { return nil }
    let parts =
      digits.count < 6
      ? digits.map { $0 * 17 } : stride(from: 0, to: digits.count, by: 2).map { digits[$0] * 16 + digits[$0 + 1] }
    let alpha = parts.count == 4 && backdrop != nil ? parts[3] : 255
    let blended = zip(parts, backdrop?.channels ?? [0, 0, 0]).map {
      UInt8(($0 * alpha + $1 * (255 - alpha) + 127) / 255)
    }
    self = .rgb(red: blended[0], green: blended[1], blue: blended[2])
  }

  /// Red, green and blue, from 0 to 255.
  package var channels: [Int] {
    switch self {
    case .rgb(let red, let green, let blue): [Int(red), Int(green), Int(blue)]
    case .palette(let index): Color(hex: Self.paletteValues[Int(index & 15)]).channels
    }
  }

  /// As `#rrggbb`.
  package var hex: String { "#" + channels.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }

  package var isDark: Bool { zip(channels, [299, 587, 114]).map(*).reduce(0, +) < 128_000 }

  /// The nearest in the 6×6×6 cube and the grey ramp of a 256-colour terminal.
  package var nearestOf256: Int {
    let levels = [0, 95, 135, 175, 215, 255]
    let cube = channels.map { value in levels.indices.min { abs(levels[$0] - value) < abs(levels[$1] - value) } ?? 0 }
    let grey = min(23, max(0, (channels.reduce(0, +) / 3 - 3) / 10))
    let greyIsNearer = distance(to: Array(repeating: 8 + 10 * grey, count: 3)) < distance(to: cube.map { levels[$0] })
    return greyIsNearer ? 232 + grey : 16 + 36 * cube[0] + 6 * cube[1] + cube[2]
  }

  /// By hue, since the nearest by distance would make every pastel colour grey.
  package var nearestOf16: UInt8 {
    if case .palette(let index) = self { return index }
    let (low, high) = (channels.min() ?? 0, channels.max() ?? 0)
    guard high - low > 40 else { return high < 60 ? 0 : high < 170 ? 8 : high < 235 ? 7 : 15 }
    let hue = channels.reversed().reduce(0) { $0 << 1 | ($1 > (low + high) / 2 ? 1 : 0) }
    return UInt8(hue + (high > 220 ? 8 : 0))
  }

  private func distance(to other: [Int]) -> Int { zip(channels, other).map { ($0 - $1) * ($0 - $1) }.reduce(0, +) }
}
