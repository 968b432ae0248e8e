import Syntax

extension Document {
  /// Puts a question to the tree. `prepare` gives the question, and what makes the result from its answer, which is nil
  /// if there is no tree. Both run inside the engine's lock, and see the same text: an edit meanwhile starts them again.
  func ask<Result: Sendable>(
    _ prepare: (DocumentSession) -> (question: SyntaxQuestion, finish: (SyntaxAnswer?) -> Result)
  ) async -> Result {
    while true {
      let result: Result? = await withCheckedContinuation { continuation in
        withSession { session in
          let editCount = session.editCount
          let (question, finish) = prepare(session)
          session.ask(question) { answer in
            continuation.resume(returning: session.editCount == editCount ? .some(finish(answer)) : .none)
          }
        }
      }
      if let result { return result }
    }
  }
}
