import JSON
import JSONRPC

/// Answers the requests of a server that has no editor behind limn to ask, as an editor with no settings would.
enum EditorStandIn {
  private static let requestsThatTakeNull: Set = [
    "client/registerCapability", "client/unregisterCapability", "window/workDoneProgress/create",
    "window/showMessageRequest", "workspace/workspaceFolders",
  ]

  static func answer(_ request: Message, method: String) -> Result<JSON, ResponseError> {
    if method == "workspace/configuration" {
      let items = (try? request.params(JSON.self))?["items"]?.elements ?? []
      return .success(.array(items.map { _ in .null }))
    }
    guard requestsThatTakeNull.contains(method) else {
      return .failure(ResponseError(.methodNotFound, "limn has no \(method)"))
    }
    return .success(.null)
  }
}
