// Patterns wraps PCRE2.
//
// A `Pattern` is one compiled regular expression, written in PCRE2's syntax or translated from Lua's. Patterns can come
// from users, so each searches within a `SearchBudget`, which several may share.

import CPCRE2

package struct PatternError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A compiled PCRE2 pattern over UTF-8, with room for one match. It belongs to one thread.
package final class Pattern {
  /// Machine code costs time and memory, so a pattern gets it only after this many searches in one burst. A pattern that
  /// is needed only now and then stays without it.
  private static let searchesWorthCompiling = 256
  /// A single search of a subject longer than this is worth machine code too.
  private static let subjectBytesWorthCompiling = 1024
  /// The room for an error message, which is more than PCRE2's longest one needs.
  private static let errorMessageBytes = 256
  /// The number in a mark is cut to these bits before each digit, so that no mark can make it overflow.
  private static let markMask = 0xFFFFF

  private let code: OpaquePointer
  private let data: OpaquePointer
  /// The start and end of the last match, followed by those of each group. They lie in `data`.
  private let offsets: UnsafeMutablePointer<Int>
  /// The name of the last mark that the last search passed. It lies in `code`.
  private var lastMark: UnsafePointer<UInt8>?
  private var searchesUntilCompiled = Pattern.searchesWorthCompiling
  /// The number of the budget's burst for which `searchesUntilCompiled` counts.
  private var burst = 0
  private var isMachineCode = false
  package private(set) var budget: SearchBudget { didSet { context = budget.context } }
  /// The budget's context, kept here so that a search need not go through the budget.
  private var context: OpaquePointer?

  /// Compiles a pattern. With `unicode` off, the pattern and its subjects are plain bytes.
  package init(_ source: String, unicode: Bool = true, budget: SearchBudget = SearchBudget()) throws(PatternError) {
    // `\C` is forbidden because it could end a match inside a scalar, and the next search would start there.
    let unicodeOptions = unicode ? PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C : 0
    // A budget with a total counts it down in callouts.
    let budgetOptions = budget.remaining == nil ? 0 : PCRE2_AUTO_CALLOUT
    let options = unicodeOptions | budgetOptions
    var error: Int32 = 0
    var errorOffset = 0
    guard let code = pcre2_compile_8(source, source.utf8.count, options, &error, &errorOffset, nil) else {
      var message = [UInt8](repeating: 0, count: Self.errorMessageBytes)
      let length = pcre2_get_error_message_8(error, &message, message.count)
      throw PatternError(String(decoding: message.prefix(max(0, Int(length))), as: UTF8.self))
    }
    guard let data = pcre2_match_data_create_from_pattern_8(code, nil) else {
      pcre2_code_free_8(code)
      throw PatternError("out of memory")
    }
    self.code = code
    self.data = data
    self.budget = budget
    context = budget.context
    offsets = pcre2_get_ovector_pointer_8(data)
  }

  deinit {
    pcre2_match_data_free_8(data)
    pcre2_code_free_8(code)
  }

  /// Has later searches count against another budget.
  package func setBudget(_ budget: SearchBudget) { self.budget = budget }

  package var groupCount: Int { Int(pcre2_get_ovector_count_8(data)) - 1 }

  /// Whether a match might start at a byte, as far as PCRE2 can tell. It does not tell the cases of a letter apart.
  package func mayStart(withAnyOf bytes: [UInt8]) -> Bool {
    var startType: UInt32 = 0
    var firstByte: UInt32 = 0
    var bitmap: UnsafePointer<UInt8>?
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTCODETYPE), &startType)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTCODEUNIT), &firstByte)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_FIRSTBITMAP), &bitmap)
    let hasOneFirstByte = startType == 1
    if hasOneFirstByte {
      // The two cases of an ASCII letter differ in this bit alone.
      let caseBit: UInt8 = 0x20
      let lowercaseLetters = UInt8(ascii: "a")...UInt8(ascii: "z")
      return bytes.contains { byte in
        byte == firstByte || (lowercaseLetters.contains(byte | caseBit) && byte ^ caseBit == firstByte)
      }
    }
    // The bitmap, if there is one, has a bit for each byte that can start a match.
    guard let bitmap else { return true }
    return bytes.contains { byte in
      let (index, bit) = Int(byte).quotientAndRemainder(dividingBy: UInt8.bitWidth)
      return bitmap[index] & (1 << bit) != 0
    }
  }

  /// A match, whose groups can be read until the pattern's next search. Ranges are indices into the searched array.
  package struct Match {
    package let range: Range<Int>
    /// The number in the `(*:NUMBER)` mark that the match passed, which tells one alternative from another.
    package let mark: Int?
    /// Where the subject starts in the searched array. PCRE2's offsets count from there.
    fileprivate let origin: Int
    /// One more than the number of the last group that took part in the match.
    fileprivate let groupLimit: Int
  }

  /// The leftmost match at or after `start`. The subject, `bytes[bounds]`, must be valid UTF-8.
  /// `isCut` says that the text goes on after the subject, so that `$` does not match at its end.
  package func firstMatch(in bytes: [UInt8], bounds: Range<Int>, from start: Int, isCut: Bool = false) -> Match? {
    firstMatch(in: bytes, bounds: bounds, from: start, options: isCut ? PCRE2_NOTEOL : 0)
  }

  /// All matches that are not empty. `bytes` must be valid UTF-8.
  package func allMatches(in bytes: [UInt8]) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var start = 0
    while start < bytes.count,
      let match = firstMatch(in: bytes, bounds: bytes.indices, from: start, options: PCRE2_NOTEMPTY),
      !match.range.isEmpty
    {
      ranges.append(match.range)
      start = match.range.upperBound
    }
    return ranges
  }

  @inline(__always)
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

  /// Searches and fills `offsets`. Returns how many pairs of them are set, or a negative error code of PCRE2.
  @inline(__always)
  private func search(_ subject: UnsafeBufferPointer<UInt8>, from start: Int, options: UInt32) -> Int32 {
    if searchesUntilCompiled > 0 { compileIfDue(subjectBytes: subject.count) }
    guard let bytes = subject.baseAddress else { return PCRE2_ERROR_NOMATCH }
    var count = PCRE2_ERROR_JIT_BADOPTION
    if isMachineCode {
      // The direct call to machine code never checks that the subject is UTF-8, so it serves only when none is wanted.
      count =
        options & PCRE2_NO_UTF_CHECK != 0
        ? pcre2_jit_match_8(code, bytes, subject.count, start, options, data, context)
        : pcre2_match_8(code, bytes, subject.count, start, options, data, context)
      lastMark = pcre2_get_mark_8(data)
    }
    // The interpreter takes over if there is no machine code for this search, or if that has run out of stack.
    if count == PCRE2_ERROR_JIT_STACKLIMIT || count == PCRE2_ERROR_JIT_BADOPTION {
      guard let shared = budget.matchData(pairs: pcre2_get_ovector_count_8(data)) else { return PCRE2_ERROR_NOMEMORY }
      count = pcre2_match_8(code, bytes, subject.count, start, options | PCRE2_NO_JIT, shared, context)
      if count > 0 { offsets.update(from: pcre2_get_ovector_pointer_8(shared), count: 2 * Int(count)) }
      lastMark = pcre2_get_mark_8(shared)
    }
    if count == PCRE2_ERROR_MATCHLIMIT || count == PCRE2_ERROR_HEAPLIMIT { budget.noteExceeded() }
    return count
  }

  private func compileIfDue(subjectBytes: Int) {
    if burst != budget.burst { searchesUntilCompiled = Self.searchesWorthCompiling }
    burst = budget.burst
    searchesUntilCompiled = subjectBytes > Self.subjectBytesWorthCompiling ? 0 : searchesUntilCompiled - 1
    isMachineCode = searchesUntilCompiled == 0 && pcre2_jit_compile_8(code, UInt32(PCRE2_JIT_COMPLETE)) == 0
  }

  /// The range of a group in the pattern's latest match, or nil if the group took no part in it.
  package func group(_ number: Int, of match: Match) -> Range<Int>? {
    guard number < match.groupLimit else { return nil }
    let start = offsets[2 * number]
    let end = offsets[2 * number + 1]
    guard start >= 0, start <= end else { return nil }
    return (match.origin + start)..<(match.origin + end)
  }

  /// The number with which the name of the last mark starts.
  @inline(__always) private var mark: Int? {
    guard var digit = lastMark else { return nil }
    var number = 0
    while (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(digit.pointee) {
      number = (number & Self.markMask) * 10 + Int(digit.pointee - UInt8(ascii: "0"))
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
