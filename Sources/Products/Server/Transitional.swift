extension LanguageServer {
  /// Forwards to `measureBacklog(with:)`.
  package var backlog: () -> Int {
    get { connection.backlog }
    set { measureBacklog(with: newValue) }
  }
}
