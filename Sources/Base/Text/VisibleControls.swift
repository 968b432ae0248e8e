extension Unicode.Scalar {
  /// What stands in for a character that would act on a terminal, reorder the text around it, or be illegal in XML.
  package var visibleForm: String? {
    switch value {
    // A tab is harmless.
    case 0x09: nil
    // Unicode has pictures of the ASCII controls, in their order from U+2400 on, and one of DEL.
    case 0..<0x20: Unicode.Scalar(0x2400 + value).map(String.init)
    case 0x7F: "\u{2421}"
    // The controls above ASCII have no pictures.
    case 0x80..<0xA0: "<U+00\(String(value, radix: 16, uppercase: true))>"
    // The two ranges set the direction of text, and XML forbids the last two values.
    case 0x202A...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: "<U+\(String(value, radix: 16, uppercase: true))>"
    default: nil
    }
  }
}

extension String {
  /// This string with its controls in their visible forms, so that it is safe to show in a terminal.
  package var withVisibleControls: String { unicodeScalars.map { $0.visibleForm ?? String($0) }.joined() }
}
