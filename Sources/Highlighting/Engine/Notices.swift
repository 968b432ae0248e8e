/// Messages for the user, kept until the engine's owner takes them.
final class Notices {
  private var waiting: [String] = []
  private var remembered: Set<String> = []

  /// Adds a message about a language or a limit, unless it has been given before.
  func warnOnce(_ text: String) {
    if remembered.insert(text).inserted { warn(text) }
  }

  /// Adds a message about one text. It is not remembered, since a long run can meet any number of texts.
  func warn(_ text: String) { waiting.append(text) }

  func take() -> [String] {
    defer { waiting = [] }
    return waiting
  }
}
