import COniguruma
import Patterns
import Platform
import Resources

/// The functions of Oniguruma, the engine that TextMate's patterns are written for.
private struct OnigLibrary: @unchecked Sendable {
  /// The library is loaded once, when a text first needs it. A package's own copy comes before the system's.
  static let shared = Result { () throws(LibraryError) in
    let name = SharedLibrary.fileName(of: "onig", version: 5)
    let bundled = "\(Locations.bundled)/\(name)"
    return try OnigLibrary(SharedLibrary(path: Files.exists(bundled) ? bundled : name))
  }

  let encoding: UnsafeMutableRawPointer
  let syntax: UnsafeMutableRawPointer
  let describe: UnsafeMutableRawPointer
  let compile: LimnOnigCompile
  let free: LimnOnigFree
  let match: LimnOnigMatch
  let search: LimnOnigSearch
  let makeRegion: LimnOnigMake
  let freeRegion: LimnOnigFreeRegion
  let makeLimits: LimnOnigMake
  let freeLimits: LimnOnigFree
  let limitRetriesInMatch: LimnOnigSetRetryLimit
  let limitRetriesInSearch: LimnOnigSetRetryLimit
  let limitStack: LimnOnigSetStackLimit

  private init(_ library: SharedLibrary) throws(LibraryError) {
    encoding = try library.address(of: "OnigEncodingUTF8")
    syntax = try library.address(of: "OnigSyntaxOniguruma")
    describe = try library.address(of: "onig_error_code_to_str")
    compile = try library.function("onig_new")
    free = try library.function("onig_free")
    match = try library.function("onig_match_with_param")
    search = try library.function("onig_search_with_param")
    makeRegion = try library.function("onig_region_new")
    freeRegion = try library.function("onig_region_free")
    makeLimits = try library.function("onig_new_match_param")
    freeLimits = try library.function("onig_free_match_param")
    limitRetriesInMatch = try library.function("onig_set_retry_limit_in_match_of_match_param")
    limitRetriesInSearch = try library.function("onig_set_retry_limit_in_search_of_match_param")
    limitStack = try library.function("onig_set_match_stack_limit_size_of_match_param")
    let initialize: LimnOnigInitialize = try library.function("onig_initialize")
    var encodings: UnsafeMutableRawPointer? = encoding
    guard initialize(&encodings, 1) == 0 else { throw LibraryError("Oniguruma did not start") }
  }
}

/// A pattern that Oniguruma has compiled.
final class OnigPattern {
  fileprivate let regex: UnsafeMutableRawPointer
  private let free: LimnOnigFree

  fileprivate init(_ regex: UnsafeMutableRawPointer, free: LimnOnigFree) {
    self.regex = regex
    self.free = free
  }

  deinit { free(regex) }
}

/// Compiles and runs patterns with Oniguruma, on UTF-8. It belongs to one thread.
final class OnigEngine {
  /// The most entries on the stack for backtracking, which then takes about 50 MB.
  private static let stackEntryLimit: UInt32 = 1 << 20

  private let library: OnigLibrary
  private let region: UnsafeMutablePointer<LimnOnigRegion>
  private let limits: UnsafeMutableRawPointer

  init() throws(LibraryError) {
    library = try OnigLibrary.shared.get()
    guard let region = library.makeRegion(), let limits = library.makeLimits() else {
      throw LibraryError("out of memory")
    }
    self.region = region.assumingMemoryBound(to: LimnOnigRegion.self)
    self.limits = limits
    _ = library.limitStack(limits, Self.stackEntryLimit)
  }

  deinit {
    library.freeRegion(region, 1)
    library.freeLimits(limits)
  }

  func compile(_ source: [UInt8]) throws(PatternError) -> OnigPattern {
    var regex: UnsafeMutableRawPointer?
    // The extra byte gives even an empty pattern an address.
    let failure: String? = (source + [0]).withUnsafeBufferPointer { bytes in
      var error = LimnOnigErrorInfo()
      let code = library.compile(
        &regex, bytes.baseAddress, bytes.baseAddress?.advanced(by: source.count),
        UInt32(LIMN_ONIG_OPTION_CAPTURE_GROUP), library.encoding, library.syntax, &error)
      guard code != 0 else { return nil }
      var message = [UInt8](repeating: 0, count: LIMN_ONIG_MESSAGE_BYTES)
      let length = limn_onig_describe(library.describe, &message, code, &error)
      return String(decoding: message.prefix(max(0, Int(length))), as: UTF8.self)
    }
    guard failure == nil, let regex else { throw PatternError(failure ?? "out of memory") }
    return OnigPattern(regex, free: library.free)
  }

  /// Tries a pattern at one place, and adds the start and end of each of its groups to `offsets` if it matches.
  /// `searchStart` is where `\G` matches. If that lies before the place, the pattern must match nowhere in between.
  func attempt(
    _ pattern: OnigPattern, in subject: Subject, at place: Int, searchStart: Int, steps: Int, offsets: inout [Int]
  ) -> AttemptResult {
    _ = library.limitRetriesInMatch(limits, UInt(steps))
    _ = library.limitRetriesInSearch(limits, UInt(steps))
    let result = subject.withBytes { start in
      let end = start + subject.count
      guard searchStart < place else {
        return library.match(pattern.regex, start, end, start + place, region, 0, limits)
      }
      let found = library.search(pattern.regex, start, end, start + searchStart, end, region, 0, limits)
      return found >= 0 && found != place ? Int32(LIMN_ONIG_MISMATCH) : found
    }
    switch Int(result) {
    case 0...:
      let groups = region.pointee
      for group in 0..<Int(groups.count) {
        offsets.append(Int(groups.starts[group]))
        offsets.append(Int(groups.ends[group]))
      }
      return .match
    case LIMN_ONIG_STACK_LIMIT, LIMN_ONIG_RETRY_LIMIT_IN_MATCH, LIMN_ONIG_RETRY_LIMIT_IN_SEARCH: return .outOfSteps
    default: return .noMatch
    }
  }
}
