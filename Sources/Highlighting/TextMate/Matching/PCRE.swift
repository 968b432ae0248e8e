import CPCRE2

/// A pattern that PCRE2 has compiled, to be tried at one place of a line of ASCII.
final class PCREPattern {
  /// Machine code takes as long to make as about this many attempts without it.
  private static let attemptsWorthCompiling = 48

  fileprivate let code: OpaquePointer
  fileprivate let groupCount: Int
  fileprivate var isMachineCode = false
  private var attemptsUntilCompiled = PCREPattern.attemptsWorthCompiling

  /// Fails if PCRE2 refuses the pattern.
  init?(_ source: [UInt8]) {
    // A `StartFilter` has already done what PCRE2's own study of the pattern's start would do.
    let options = PCRE2_ANCHORED | PCRE2_MULTILINE | PCRE2_NO_START_OPTIMIZE | PCRE2_NEVER_UTF
    var error: Int32 = 0
    var errorOffset = 0
    guard let code = pcre2_compile_8(source, source.count, options, &error, &errorOffset, nil) else { return nil }
    var captureCount: UInt32 = 0
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_CAPTURECOUNT), &captureCount)
    self.code = code
    groupCount = Int(captureCount) + 1
  }

  deinit { pcre2_code_free_8(code) }

  /// Counts an attempt, and makes machine code once that is worth it.
  fileprivate func noteAttempt() {
    if attemptsUntilCompiled == 1 { _ = makeMachineCode() }
    if attemptsUntilCompiled > 0 { attemptsUntilCompiled -= 1 }
  }

  /// Returns whether the pattern has machine code that it did not have before.
  fileprivate func makeMachineCode() -> Bool {
    guard attemptsUntilCompiled > 0 else { return false }
    attemptsUntilCompiled = 0
    isMachineCode = pcre2_jit_compile_8(code, UInt32(PCRE2_JIT_COMPLETE)) == 0
    return isMachineCode
  }
}

/// Runs patterns with PCRE2. It belongs to one thread.
final class PCREEngine {
  /// The memory that one attempt may use for backtracking. It is taken only as it is touched.
  private static let stackByteLimit = 32 << 20
  private static let firstStackBytes = 32 << 10
  /// Few patterns have more groups than this, so the room for them seldom has to grow.
  private static let usualGroupCount = 64

  private let context = pcre2_match_context_create_8(nil)
  private let stack = pcre2_jit_stack_create_8(PCREEngine.firstStackBytes, PCREEngine.stackByteLimit, nil)
  private var data: OpaquePointer?
  private var groupCapacity = 0
  private var stepLimit = 0

  init() {
    guard let context else { return }
    pcre2_jit_stack_assign_8(context, nil, stack.map(UnsafeMutableRawPointer.init))
    pcre2_set_heap_limit_8(context, UInt32(Self.stackByteLimit >> 10))
  }

  deinit {
    pcre2_match_data_free_8(data)
    pcre2_match_context_free_8(context)
    pcre2_jit_stack_free_8(stack)
  }

  /// Tries a pattern at one place, and adds the start and end of each of its groups to `offsets` if it matches.
  @inline(__always)
  func attempt(_ pattern: PCREPattern, in subject: Subject, at place: Int, steps: Int, offsets: inout [Int])
    -> AttemptResult
  {
    if steps != stepLimit || pattern.groupCount > groupCapacity { prepare(steps: steps, groups: pattern.groupCount) }
    guard let data else { return .noMatch }
    let count = subject.withBytes { start in
      pattern.isMachineCode
        ? pcre2_jit_match_8(pattern.code, start, subject.count, place, 0, data, context)
        : interpret(pattern, start, count: subject.count, at: place)
    }
    guard count > 0 else { return count == PCRE2_ERROR_NOMATCH ? .noMatch : .outOfSteps }
    guard let groups = pcre2_get_ovector_pointer_8(data) else { return .noMatch }
    for index in 0..<2 * pattern.groupCount { offsets.append(index < 2 * Int(count) ? groups[index] : -1) }
    return .match
  }

  /// Machine code counts steps differently. So it takes over a costly attempt, and the count does not depend on how
  /// often the pattern has been tried before.
  private func interpret(_ pattern: PCREPattern, _ start: UnsafePointer<UInt8>, count: Int, at place: Int) -> Int32 {
    let result = pcre2_match_8(pattern.code, start, count, place, PCRE2_NO_JIT, data, context)
    guard result < PCRE2_ERROR_NOMATCH, pattern.makeMachineCode() else {
      pattern.noteAttempt()
      return result
    }
    return pcre2_jit_match_8(pattern.code, start, count, place, 0, data, context)
  }

  private func prepare(steps: Int, groups: Int) {
    if let context { pcre2_set_match_limit_8(context, UInt32(clamping: steps)) }
    stepLimit = steps
    guard groups > groupCapacity else { return }
    groupCapacity = max(groups, Self.usualGroupCount)
    pcre2_match_data_free_8(data)
    data = pcre2_match_data_create_8(UInt32(clamping: groupCapacity), nil)
  }
}
