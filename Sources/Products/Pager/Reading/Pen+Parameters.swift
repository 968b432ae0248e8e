import Rendering
import Themes

extension Pen {
  /// Carries out the parameters of an escape code, such as `1;38;5;208`. Those that it does not know have no effect.
  mutating func apply(parameters: ArraySlice<UInt8>) {
    // git ends every colour with the code that has no parameters.
    guard !parameters.isEmpty else { return self = Pen() }
    var groups = parameters.split(separator: UInt8(ascii: ";"), omittingEmptySubsequences: false)[...]
    while let group = groups.popFirst() {
      var parts = group.split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false)[...]
      guard let parameter = parts.popFirst().flatMap(Self.number) else { continue }
      let base = parameter - parameter % 10
      let isInk = [PenParameter.foregroundBase, PenParameter.backgroundBase, PenParameter.underlineBase].contains(base)
      if isInk, parameter == base + PenParameter.extendedOffset {
        // The form with colons can have a colour space before red, green and blue.
        let partsWithColourSpace = 5
        if parts.count == partsWithColourSpace { parts.remove(at: parts.startIndex + 1) }
        let ink = parts.isEmpty ? Self.takeInk(from: &groups) : Self.takeInk(from: &parts)
        setInk(ink, base: base)
      } else if parameter == Attribute.underline.rawValue, let shape = parts.first {
        self[.underline] = Self.number(shape) != 0
      } else {
        apply(parameter, base: base)
      }
    }
  }

  /// Carries out a parameter that stands alone. `base` is the multiple of ten at or below it.
  private mutating func apply(_ parameter: UInt8, base: UInt8) {
    let digit = parameter - base
    switch base {
    case PenParameter.reset where digit == 0:
      self = Pen()
    case PenParameter.reset:
      if let attribute = Attribute(rawValue: digit) { self[attribute] = true }
    case PenParameter.offOffset:
      if let attribute = Attribute(rawValue: digit) { self[attribute] = false }
      if digit == Attribute.faint.rawValue { self[.bold] = false }
    case PenParameter.foregroundBase, PenParameter.backgroundBase:
      setInk(digit == PenParameter.usualOffset ? nil : .palette(digit), base: base)
    case PenParameter.foregroundBase + PenParameter.brightOffset,
      PenParameter.backgroundBase + PenParameter.brightOffset:
      guard digit < Color.firstBrightIndex else { return }
      setInk(.palette(digit + Color.firstBrightIndex), base: base - PenParameter.brightOffset)
    default:
      break
    }
  }

  private mutating func setInk(_ ink: Ink?, base: UInt8) {
    if base == PenParameter.foregroundBase { foreground = ink }
    if base == PenParameter.backgroundBase { background = ink }
  }

  /// Takes a mode and the numbers that follow it.
  private static func takeInk(from parts: inout ArraySlice<ArraySlice<UInt8>>) -> Ink? {
    func next() -> UInt8? { parts.popFirst().flatMap(number) }
    switch next() {
    case PenParameter.indexedMode:
      return next().map(Ink.indexed)
    case PenParameter.rgbMode:
      guard let red = next(), let green = next(), let blue = next() else { return nil }
      return .rgb(red: red, green: green, blue: blue)
    default:
      return nil
    }
  }

  /// An empty parameter means 0. One that is too large for any use gives nil.
  private static func number(_ digits: ArraySlice<UInt8>) -> UInt8? {
    digits.isEmpty ? 0 : UInt8(String(decoding: digits, as: UTF8.self))
  }
}
