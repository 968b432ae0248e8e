import CPCRE2

/// The work that some patterns may take. A search that needs more finds nothing.
package final class SearchBudget {
  /// The steps that a search may take unless a setting says otherwise.
  package static let usualSteps = 1_000_000
  /// The memory that a search without machine code may use for backtracking.
  private static let heapLimitKiB: UInt32 = 64 << 10
  /// The most notes that wait to be taken. One bad grammar can have a fault in each of thousands of rules.
  private static let noteLimit = 20

  let context = pcre2_match_context_create_8(nil)
  /// Whether a search has given up since the last `takeNotices`.
  package private(set) var wasExceeded = false
  /// The steps that one search may take. PCRE2 counts them afresh at each place where a match could start.
  package private(set) var steps: Int { didSet { apply() } }
  /// The steps that all searches together have left. Only patterns that are compiled with this budget count them.
  private(set) var remaining: Int?
  private var sharedData: OpaquePointer?
  /// What users should hear about the rules that the patterns belong to.
  private var notes: [String] = []
  /// The number of the present burst. A burst is a run of searches, such as those for one keystroke.
  private(set) var burst = 0

  package init(steps: Int = usualSteps, total: Int? = nil) {
    self.steps = steps
    remaining = total
    apply()
  }

  /// Starts a new burst, in which each pattern counts its searches afresh.
  package func startBurst() { burst += 1 }

  deinit {
    pcre2_match_context_free_8(context)
    pcre2_match_data_free_8(sharedData)
  }

  /// Changes how many steps each later search may take.
  package func setSteps(_ steps: Int) { self.steps = steps }

  /// Records that a search has given up.
  func noteExceeded() { wasExceeded = true }

  /// Room for a match without machine code. PCRE2 keeps 20 kB or more there for backtracking, so patterns share it.
  func matchData(pairs: UInt32) -> OpaquePointer? {
    let availablePairs = sharedData.map(pcre2_get_ovector_count_8) ?? 0
    if availablePairs < pairs {
      pcre2_match_data_free_8(sharedData)
      sharedData = pcre2_match_data_create_8(pairs, nil)
    }
    return sharedData
  }

  /// Records a message for users, unless it is waiting already.
  package func note(_ message: String) {
    if notes.count < Self.noteLimit, !notes.contains(message) { notes.append(message) }
  }

  /// Returns what to tell users about the searches since the last call.
  package func takeNotices() -> [String] {
    if wasExceeded { note("A pattern ran past the limit regexSteps (\(steps)), and counts as no match there.") }
    wasExceeded = false
    defer { notes = [] }
    return notes
  }

  /// Counts one step against the total, and says whether the search may go on.
  private func spendStep() -> Bool {
    guard let before = remaining else { return true }
    remaining = before - 1
    return before > 0
  }

  /// Hands the limits to PCRE2.
  private func apply() {
    guard let context else { return }
    pcre2_set_match_limit_8(context, UInt32(clamping: steps))
    pcre2_set_heap_limit_8(context, Self.heapLimitKiB)
    guard remaining != nil else { return }
    pcre2_set_callout_8(
      context,
      { _, address in
        guard let address else { return 0 }
        let budget = Unmanaged<SearchBudget>.fromOpaque(address).takeUnretainedValue()
        return budget.spendStep() ? 0 : PCRE2_ERROR_MATCHLIMIT
      }, Unmanaged.passUnretained(self).toOpaque())
  }
}
