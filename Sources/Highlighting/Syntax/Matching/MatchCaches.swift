import TreeSitter

/// For a node's type and its parent's, the chains that could match there, the strongest first. A grammar has many such
/// pairs and a file has few, so each is worked out when it is first met.
struct CandidateCache {
  /// A range of `chains`. It is negative until it has been worked out.
  private struct Cell {
    var start: Int32 = -1
    var end: Int32 = -1
  }

  private var chains: [MatchTables.Chain] = []
  /// For each symbol, where its row of `cells` starts, or -1 while it has none.
  private var rows: [Int32]
  /// A row has one cell for each symbol that the parent can have.
  private var cells: [Cell] = []

  init(symbolCount: Int) { rows = Array(repeating: -1, count: symbolCount) }

  subscript(index: Int) -> MatchTables.Chain { chains[index] }

  /// The indices of the candidates for a node. `parent` is 0 at the root.
  @inline(__always)
  mutating func indices(for symbol: Grammar.Symbol, parent: Grammar.Symbol, in tables: borrowing MatchTables)
    -> Range<Int>
  {
    if rows[Int(symbol)] < 0 { addRow(for: symbol) }
    let cell = Int(rows[Int(symbol)]) + Int(parent)
    if cells[cell].start < 0 { fill(cell, for: symbol, parent: parent, in: tables) }
    return Int(cells[cell].start)..<Int(cells[cell].end)
  }

  @inline(never)
  private mutating func addRow(for symbol: Grammar.Symbol) {
    rows[Int(symbol)] = Int32(cells.count)
    cells.append(contentsOf: repeatElement(Cell(), count: rows.count))
  }

  @inline(never)
  private mutating func fill(
    _ cell: Int, for symbol: Grammar.Symbol, parent: Grammar.Symbol, in tables: borrowing MatchTables
  ) {
    let candidates = tables.chains(for: symbol, parent: parent)
    cells[cell] = Cell(start: Int32(chains.count), end: Int32(chains.count + candidates.count))
    chains += candidates
  }
}

/// What text predicates said of recent names. A file repeats its names, and most predicates are about names.
struct VerdictCache {
  private struct Entry {
    var fingerprint: UInt64 = 0
    /// A bit for each pattern whose verdict on this name is known.
    var known: UInt64 = 0
    /// A bit for each pattern whose predicates hold for this name.
    var holds: UInt64 = 0
  }

  /// Each pattern whose verdicts are kept needs a bit of an entry's words.
  static let patternLimit = UInt64.bitWidth
  /// A longer text is seldom a name, and is unlikely to come again.
  static let textByteLimit = 64
  /// The number of entries is a power of two, so that a mask chooses one.
  private static let size = 2048

  private var entries: [Entry] = []

  func verdict(_ bit: UInt64, on fingerprint: UInt64) -> Bool? {
    guard !entries.isEmpty else { return nil }
    let entry = entries[Self.index(of: fingerprint)]
    guard entry.fingerprint == fingerprint, entry.known & bit != 0 else { return nil }
    return entry.holds & bit != 0
  }

  mutating func remember(_ verdict: Bool, _ bit: UInt64, on fingerprint: UInt64) {
    if entries.isEmpty { entries = Array(repeating: Entry(), count: Self.size) }
    let index = Self.index(of: fingerprint)
    if entries[index].fingerprint != fingerprint { entries[index] = Entry(fingerprint: fingerprint) }
    entries[index].known |= bit
    if verdict { entries[index].holds |= bit }
  }

  private static func index(of fingerprint: UInt64) -> Int {
    Int(truncatingIfNeeded: fingerprint ^ fingerprint >> 32) & (size - 1)
  }
}
