/// File names and arguments are bytes, and need not be UTF-8. Each byte of one that is not goes into a string as a
/// private-use character, and comes out again on its way to the system.
extension String {
  /// A byte above ASCII is escaped as the scalar whose value is this plus the byte.
  private static let escapeBase: UInt32 = 0x10FF00
  private static let escapes = (escapeBase + 0x80)...(escapeBase + 0xFF)

  package init(systemBytes bytes: some Collection<UInt8>) {
    if let valid = String(validating: bytes, as: UTF8.self), !valid.holdsEscapes {
      self = valid
    } else {
      let values = bytes.map { UTF8.isASCII($0) ? UInt32($0) : Self.escapeBase + UInt32($0) }
      self.init(UnicodeScalarView(values.compactMap { Unicode.Scalar($0) }))
    }
  }

  init(systemString pointer: UnsafePointer<CChar>) {
    self.init(systemBytes: UnsafeRawBufferPointer(start: pointer, count: strlen(pointer)))
  }

  /// The bytes to hand to the system, with a NUL at the end. A NUL inside would cut a path short, so that it named
  /// another file. Such a string is handed over empty, and names none.
  var systemString: [CChar] { utf8.contains(0) ? [0] : systemBytes.map(CChar.init(truncatingIfNeeded:)) + [0] }

  /// The string to show to a person, with U+FFFD for each byte that is not UTF-8.
  package var displayable: String { holdsEscapes ? String(decoding: systemBytes, as: UTF8.self) : self }

  private var holdsEscapes: Bool { unicodeScalars.contains { Self.escapes.contains($0.value) } }

  private var systemBytes: [UInt8] {
    guard holdsEscapes else { return Array(utf8) }
    return unicodeScalars.flatMap { scalar in
      Self.escapes.contains(scalar.value) ? [UInt8(scalar.value - Self.escapeBase)] : Array(scalar.utf8)
    }
  }
}
