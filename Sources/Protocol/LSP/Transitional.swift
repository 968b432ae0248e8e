extension TokenEncoder {
  /// The same as `cuts`.
  package var hasCut: (bytes: Bool, tokens: Bool) { (cuts.byBytes, cuts.byTokens) }
}
