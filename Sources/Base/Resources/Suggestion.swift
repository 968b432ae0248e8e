/// How much of a mistyped word is compared. The word comes from outside, and the work grows with its length.
private let comparedBytes = 64
/// A candidate is near if it needs at most one edit for this many typed bytes. One edit is always allowed.
private let bytesPerEdit = 3

/// A sentence that offers the candidate nearest to a mistyped word, with a space before it; empty if none is near.
package func suggestion(for word: String, among candidates: some Sequence<String>) -> String {
  nearestWord(to: word, among: candidates).map { " Did you mean '\($0)'?" } ?? ""
}

/// The candidate that is nearest to a mistyped word, or nil if none is near.
package func nearestWord(to word: String, among candidates: some Sequence<String>) -> String? {
  let typed = Array(word.lowercased().utf8.prefix(comparedBytes))
  let allowedEdits = max(1, typed.count / bytesPerEdit)
  let ranked = candidates.map { candidate in
    let bytes = Array(candidate.lowercased().utf8)
    // Of equally near words, the one that starts most like the typed one wins: `pyton` is `python`, not `pycon`.
    let sharedStart = zip(typed, bytes).prefix { $0 == $1 }.count
    return (editDistance(typed, bytes), -sharedStart, candidate)
  }
  guard let (distance, _, nearest) = ranked.min(by: <), distance <= allowedEdits else { return nil }
  return nearest
}

/// How many insertions, deletions, substitutions and swaps of neighbours it takes to turn one word into the other.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  // `rows[i][j]` is the distance between the first i bytes of `left` and the first j of `right`.
  var rows = [Array(0...right.count)]
  for i in left.indices {
    var row = [i + 1]
    for j in right.indices {
      let byInserting = row[j] + 1
      let byDeleting = rows[i][j + 1] + 1
      let bySubstituting = rows[i][j] + (left[i] == right[j] ? 0 : 1)
      var best = min(byInserting, byDeleting, bySubstituting)
      let isSwap = i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j]
      if isSwap { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[left.count][right.count]
}
