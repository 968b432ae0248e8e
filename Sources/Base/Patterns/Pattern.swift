import CPCRE2

package struct PatternError: Error, CustomStringConvertible {
  package let description: String
}

/// A compiled PCRE2 pattern over UTF-8, with room for one match. It belongs to one thread.
package final class Pattern {
  private let code: OpaquePointer
  private let data: OpaquePointer
  private let offsets: UnsafeMutablePointer<Int>
  /// It points into `code`.
  private var lastMark: UnsafePointer<UInt8>?
  /// Machine code takes longer to make than a few searches do, so it is made when the pattern proves busy.
  private var searchesUntilCompiled = 32
  private var isMachineCode = false
  package var budget: SearchBudget { didSet { context = budget.context } }
  private var context: OpaquePointer?

  /// With `unicode` off, the pattern and its subjects are plain bytes.
  package init(_ source: String, unicode: Bool = true, budget: SearchBudget = SearchBudget()) throws(PatternError) {
    var (error, offset): (Int32, Int) = (0, 0)
    // `\C` could end a match inside a scalar, and the next search would start there.
    let options =
      (unicode ? PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C : 0)
      | (budget.remaining == nil ? 0 : PCRE2_AUTO_CALLOUT)
    guard let code = pcre2_compile_8(source, source.utf8.count, options, &error, &offset, nil) else {
      var message = [UInt8](repeating: 0, count: 256)
      let length = pcre2_get_error_message_8(error, &message, message.count)
      throw PatternError(description: String(decoding: message.prefix(max(0, Int(length))), as: UTF8.self))
    }
    guard let data = pcre2_match_data_create_from_pattern_8(code, nil) else {
      pcre2_code_free_8(code)
      throw PatternError(description: "out of memory")
    }
    (self.code, self.data, self.budget) = (code, data, budget)
    context = budget.context
    offsets = pcre2_get_ovector_pointer_8(data)
  }

  deinit {
    pcre2_match_data_free_8(data)
    pcre2_code_free_8(code)
  }

  package var groupCount: Int { Int(pcre2_get_ovector_count_8(data)) - 1 }

  /// Whether a match might start at a byte, as far as PCRE2 can tell. It does not tell the cases of a letter apart.
  package func mayStart(withAnyOf bytes: [UInt8]) -> Bool {
    var (type, first, bitmap): (UInt32, UInt32, UnsafePointer<UInt8>?) = (0, 0, nil)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTCODETYPE), &type)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTCODEUNIT), &first)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTBITMAP), &bitmap)
    if type == 1 { return bytes.contains { $0 == first || (($0 | 0x20) &- 0x61 < 26 && $0 ^ 0x20 == first) } }
    guard let bitmap else { return true }
    return bytes.contains { bitmap[Int($0 >> 3)] >> ($0 & 7) & 1 == 1 }
  }

  /// A match, whose groups can be read until the pattern's next search. Ranges are indices into the searched array.
  package struct Match {
    package let range: Range<Int>
    /// The number in the `(*:NUMBER)` mark that it passed, which tells one alternative from another.
    package let mark: Int?
    fileprivate let origin: Int
    fileprivate let groupLimit: Int
  }

  /// The leftmost match at or after `start`. The subject, `bytes[bounds]`, must be valid UTF-8.
  /// `isCut` says that the text goes on after the subject, so that `$` does not match at its end.
  package func firstMatch(in bytes: [UInt8], bounds: Range<Int>, from start: Int, isCut: Bool = false) -> Match? {
    firstMatch(in: bytes, bounds: bounds, from: start, options: isCut ? PCRE2_NOTEOL : 0)
  }

  /// The matches that are not empty, in valid UTF-8.
  package func allMatches(in bytes: [UInt8]) -> [Range<Int>] {
    var (ranges, start): ([Range<Int>], Int) = ([], 0)
    while start < bytes.count,
      let match = firstMatch(in: bytes, bounds: bytes.indices, from: start, options: PCRE2_NOTEMPTY),
      !match.range.isEmpty
    {
      ranges.append(match.range)
      start = match.range.upperBound
    }
    return ranges
  }

  private func firstMatch(in bytes: [UInt8], bounds: Range<Int>, from start: Int, options: UInt32) -> Match? {
    let origin = bounds.lowerBound
    let count = bytes.withUnsafeBufferPointer {
      search(UnsafeBufferPointer(rebasing: $0[bounds]), from: start - origin, options: options | PCRE2_NO_UTF_CHECK)
    }
    // With `\K`, a match can claim to start before the search did, or after its own end.
    guard count > 0, offsets[0] >= start - origin, offsets[0] <= offsets[1] else { return nil }
    return Match(
      range: (origin + offsets[0])..<(origin + offsets[1]), mark: mark, origin: origin, groupLimit: Int(count))
  }

  @inline(__always)
  private func search(_ subject: UnsafeBufferPointer<UInt8>, from start: Int, options: UInt32) -> Int32 {
    if searchesUntilCompiled > 0 {
      searchesUntilCompiled = subject.count > 1024 ? 0 : searchesUntilCompiled - 1
      isMachineCode = searchesUntilCompiled == 0 && pcre2_jit_compile_8(code, UInt32(PCRE2_JIT_COMPLETE)) == 0
    }
    guard let bytes = subject.baseAddress else { return PCRE2_ERROR_NOMATCH }
    var count = PCRE2_ERROR_JIT_BADOPTION
    if isMachineCode {
      // The direct call never checks the subject.
      count =
        options & PCRE2_NO_UTF_CHECK != 0
        ? pcre2_jit_match_8(code, bytes, subject.count, start, options, data, context)
        : pcre2_match_8(code, bytes, subject.count, start, options, data, context)
      lastMark = pcre2_get_mark_8(data)
    }
    if count == PCRE2_ERROR_JIT_STACKLIMIT || count == PCRE2_ERROR_JIT_BADOPTION {
      guard let shared = budget.matchData(pairs: pcre2_get_ovector_count_8(data)) else { return PCRE2_ERROR_NOMEMORY }
      count = pcre2_match_8(code, bytes, subject.count, start, options | PCRE2_NO_JIT, shared, context)
      if count > 0 { offsets.update(from: pcre2_get_ovector_pointer_8(shared), count: 2 * Int(count)) }
      lastMark = pcre2_get_mark_8(shared)
    }
    if count == PCRE2_ERROR_MATCHLIMIT || count == PCRE2_ERROR_HEAPLIMIT { budget.wasExceeded = true }
    return count
  }

  package func group(_ number: Int, of match: Match) -> Range<Int>? {
    guard number < match.groupLimit, offsets[2 * number] >= 0, offsets[2 * number] <= offsets[2 * number + 1] else {
      return nil
    }
    return (match.origin + offsets[2 * number])..<(match.origin + offsets[2 * number + 1])
  }

  @inline(__always) private var mark: Int? {
    guard var digit = lastMark else { return nil }
    var number = 0
    while (0x30...0x39).contains(digit.pointee) {
      number = (number & 0xFFFFF) * 10 + Int(digit.pointee - 0x30)
      digit += 1
    }
    return number
  }

  /// Whether there is a match in `bytes`, which may be any bytes at all.
  package func matches(_ bytes: ArraySlice<UInt8>) -> Bool {
    // PCRE2 wants a pointer even for an empty subject.
    (bytes.isEmpty ? [0][...] : bytes).withUnsafeBufferPointer {
      search(UnsafeBufferPointer(rebasing: $0.prefix(bytes.count)), from: 0, options: 0) > 0
    }
  }

  /// A pattern that matches just this text.
  package static func escape(_ text: String) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if scalar.isASCII, !scalar.properties.isAlphabetic, !("0"..."9").contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result
  }
}
