import CPCRE2

/// The work that some patterns may take. A search that needs more finds nothing.
package final class SearchBudget {
  package static let usualSteps = 1_000_000
  /// For backtracking without machine code, in KiB.
  private static let heapLimit: UInt32 = 64 << 10

  let context = pcre2_match_context_create_8(nil)
  package var wasExceeded = false
  /// PCRE2 counts these afresh at each place where a match could start.
  package var steps: Int { didSet { apply() } }
  /// What all searches together have left, counted only by patterns that are compiled with this budget.
  private(set) var remaining: Int?
  private var sharedData: OpaquePointer?

  package init(steps: Int = usualSteps, total: Int? = nil) {
    (self.steps, remaining) = (steps, total)
    apply()
  }

  deinit {
    pcre2_match_context_free_8(context)
    pcre2_match_data_free_8(sharedData)
  }

  /// Room for a match without machine code. PCRE2 keeps 20 kB or more there for backtracking, so patterns share it.
  func matchData(pairs: UInt32) -> OpaquePointer? {
    if sharedData.map(pcre2_get_ovector_count_8) ?? 0 < pairs {
      pcre2_match_data_free_8(sharedData)
      sharedData = pcre2_match_data_create_8(pairs, nil)
    }
    return sharedData
  }

  /// What to tell users, if a search has given up since the last call.
  package func takeNotice() -> String? {
    defer { wasExceeded = false }
    return wasExceeded ? "A pattern ran past the limit regexSteps (\(steps)), and counts as no match there." : nil
  }

  private func apply() {
    guard let context else { return }
    pcre2_set_match_limit_8(context, UInt32(clamping: steps))
    pcre2_set_heap_limit_8(context, Self.heapLimit)
    guard remaining != nil else { return }
    pcre2_set_callout_8(
      context,
      { _, address in
        guard let budget = address.map({ Unmanaged<SearchBudget>.fromOpaque($0).takeUnretainedValue() }) else {
          return 0
        }
        budget.remaining? -= 1
        return budget.remaining ?? 0 < 0 ? PCRE2_ERROR_MATCHLIMIT : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }
}
