import Platform
import Resources

/// Gives `body` a folder inside `parent` that no reader of grammars looks into, and removes it afterwards.
func withWorkFolder<Result>(in parent: String, _ body: (String) throws -> Result) throws -> Result {
  let work = "\(parent)/.work-\(uniqueName())"
  do { try Files.makeFolder(work) } catch { throw Problem(error.description, in: parent) }
  defer { try? Files.remove(work) }
  return try body(work)
}

/// Moves a finished folder to `path`. What was there goes to `old`, and comes back if the move fails.
func replaceFolder(_ path: String, with new: String, keepingOldAs old: String) throws {
  try Files.makeFolder(Files.folder(of: path))
  if Files.exists(path) { try Files.move(path, to: old) }
  do { try Files.move(new, to: path) } catch {
    try? Files.move(old, to: path)
    throw Problem("\(error)", in: path)
  }
}
