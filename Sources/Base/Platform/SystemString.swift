/// File names and arguments are bytes, and need not be UTF-8. Each byte of one that is not goes into a string as a
/// private-use character, and comes out again on its way to the system.
extension String {
  private static let escapes: ClosedRange<UInt32> = 0x10FF80...0x10FFFF

  package init(systemBytes bytes: some Collection<UInt8>) {
    if let valid = String(validating: bytes, as: UTF8.self), !valid.holdsEscapes {
      self = valid
    } else {
      self.init(UnicodeScalarView(bytes.compactMap { Unicode.Scalar(UInt32($0) + ($0 < 0x80 ? 0 : 0x10FF00)) }))
    }
  }

  init(systemString pointer: UnsafePointer<CChar>) {
    self.init(systemBytes: UnsafeRawBufferPointer(start: pointer, count: strlen(pointer)))
  }

  /// With a NUL at the end.
  var systemString: [CChar] { systemBytes.map(CChar.init(truncatingIfNeeded:)) + [0] }

  /// With U+FFFD for each byte that is not UTF-8.
  package var displayable: String { holdsEscapes ? String(decoding: systemBytes, as: UTF8.self) : self }

  private var holdsEscapes: Bool { unicodeScalars.contains { Self.escapes.contains($0.value) } }

  private var systemBytes: [UInt8] {
    guard holdsEscapes else { return Array(utf8) }
    return unicodeScalars.flatMap { Self.escapes.contains($0.value) ? [UInt8($0.value & 0xFF)] : Array($0.utf8) }
  }
}
