/// A sentence that offers the candidate nearest to a mistyped word, with a space before it; empty if none is near.
package func suggestion(for word: String, among candidates: some Sequence<String>) -> String {
  let typed = Array(word.lowercased().utf8.prefix(64))
  let ranked = candidates.map { (editDistance(typed, Array($0.lowercased().utf8)), $0) }
  guard let (distance, nearest) = ranked.min(by: <), distance <= max(1, typed.count / 3) else { return "" }
  return " Did you mean '\(nearest)'?"
}

/// Insertions, deletions, substitutions, and swaps of neighbours.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
  var rows = [Array(0...right.count)]
  for i in left.indices {
    var row = [i + 1]
    for j in right.indices {
      var best = min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (left[i] == right[j] ? 0 : 1))
      if i > 0, j > 0, left[i] == right[j - 1], left[i - 1] == right[j] { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[left.count][right.count]
}
