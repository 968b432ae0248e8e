import Text

/// What patterns see: a line with its line feed, or the part of it up to the end of a capture.
struct Subject {
  /// What a `StartFilter` looks at in one place. Each field is an ASCII character, an edge, or one of two marks.
  struct Place {
    /// This symbol stands for a character beyond ASCII and for all that follows one. It passes every filter.
    static var wide: UInt8 { UInt8(ASCIISet.size) }
    /// This is the first symbol of a place inside a character. It passes no filter.
    static var inner: UInt8 { wide + 1 }
    static var symbolCount: Int { Int(inner) + 1 }

    var previous = StartFilter.edge
    var first = StartFilter.edge
    var second = StartFilter.edge
    var third = StartFilter.edge
    var fourth = StartFilter.edge
    var firstNonBlank = StartFilter.edge
    /// The ASCII characters from the place on.
    var rest = ASCIISet.none

    /// Returns the place before this one, where `byte` stands. Its `previous` is left to be set.
    @inline(__always)
    fileprivate func preceded(by byte: UInt8) -> Place {
      guard Self.symbol(of: byte) != Self.wide else {
        let wide = Self.wide
        let first = byte.isContinuation ? Self.inner : wide
        return Place(first: first, second: wide, third: wide, fourth: wide, firstNonBlank: wide, rest: rest)
      }
      let isBlank = byte == .space || byte == UInt8(ascii: "\t")
      return Place(
        first: byte, second: first, third: second, fourth: third, firstNonBlank: isBlank ? firstNonBlank : byte,
        rest: rest | ASCIISet(byte))
    }

    @inline(__always)
    fileprivate static func symbol(of byte: UInt8) -> UInt8 { byte == StartFilter.edge ? wide : min(byte, wide) }
  }

  /// The whole line, which is valid UTF-8 and never empty.
  let bytes: [UInt8]
  /// How many of the bytes patterns see.
  let count: Int
  /// The index of the line's first byte beyond ASCII.
  private let firstWideByte: Int
  /// The places, from the last one back to where scanning starts.
  private let places: [Place]

  init(line: [UInt8]) { self.init(line, range: line.indices, firstWideByte: line.firstNonASCII(from: 0)) }

  /// Makes the subject that ends where a capture does, to be scanned from the capture's start.
  init(_ capture: Range<Int>, of whole: Subject) {
    self.init(whole.bytes, range: capture, firstWideByte: whole.firstWideByte)
  }

  private init(_ bytes: [UInt8], range: Range<Int>, firstWideByte: Int) {
    self.bytes = bytes
    self.firstWideByte = firstWideByte
    count = range.upperBound
    places = Array(unsafeUninitializedCapacity: range.count + 1) { places, written in
      var place = Place()
      for index in range.reversed() {
        place.previous = Place.symbol(of: bytes[index])
        places.initializeElement(at: range.upperBound - 1 - index, to: place)
        place = place.preceded(by: bytes[index])
      }
      place.previous = range.lowerBound == 0 ? StartFilter.edge : Place.symbol(of: bytes[range.lowerBound - 1])
      places.initializeElement(at: range.count, to: place)
      written = range.count + 1
    }
  }

  var isASCII: Bool { firstWideByte >= count }

  @inline(__always)
  subscript(index: Int) -> Place { places[count - index] }

  @inline(__always)
  func withBytes(_ body: (UnsafePointer<UInt8>) -> Int32) -> Int32 { body(bytes) }
}

extension StartFilter {
  /// Whether a pattern with this filter may match at a place.
  @inline(__always)
  func passes(_ place: Subject.Place) -> Bool {
    func has(_ set: ASCIISet, _ symbol: UInt8) -> Bool {
      symbol < Subject.Place.wide ? set.contains(symbol) : symbol == Subject.Place.wide
    }
    return has(first, place.first) && has(previous, place.previous) && has(second, place.second)
      && has(third, place.third) && has(fourth, place.fourth) && has(firstNonBlank, place.firstNonBlank)
      && required.isSubset(of: place.rest)
  }
}
