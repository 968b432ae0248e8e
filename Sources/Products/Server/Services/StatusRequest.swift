import Configuration
import Engine
import JSON
import Platform
import Syntax
import Text
import Upstream

/// Describes the daemon, its workers and its documents, for diagnosis.
struct StatusRequest: RequestHandler {
  struct Response: JSONConvertible {
    let limits: Limits
    let residentBytes: Int?
    let waitingRequests: Int
    let workers: [WorkerItem]
    let documents: [DocumentItem]

    var json: JSON {
      let limitMembers = Limits.all.map { JSON.Member($0.key, limits[keyPath: $0.value].json) }
      return [
        "version": limnVersion.json, "limits": .object(limitMembers), "residentBytes": residentBytes?.json,
        "waitingRequests": waitingRequests.json, "workers": workers.json, "documents": documents.json,
      ]
    }
  }

  struct WorkerItem: JSONConvertible {
    let processID: Int?
    let documentCount: Int
    let residentBytes: Int?
    let busyWith: String?

    var json: JSON {
      [
        "pid": processID?.json, "documents": documentCount.json, "residentBytes": residentBytes?.json,
        "busyWith": busyWith?.json,
      ]
    }
  }

  struct DocumentItem: JSONConvertible {
    let uri: String
    let version: Int
    let language: String?
    let bytes: Int
    let layers: [LayerStatus]
    let work: Document.Work

    var json: JSON {
      [
        "uri": uri.json, "version": version.json, "language": language.json, "bytes": bytes.json, "layers": layers.json,
        "work": work.json,
      ]
    }
  }

  static let method = "limn/status"
  let highlighter: Highlighter
  let documents: DocumentStore
  let pending: PendingRequests
  let upstream: UpstreamProxy

  func answer(_ params: NoParams) -> Answer<Response> {
    let workers = highlighter.workerStatuses.map { worker in
      WorkerItem(
        processID: worker.processID.map { Int($0) }, documentCount: worker.documentCount,
        residentBytes: worker.processID.flatMap(ThisProcess.residentBytes), busyWith: worker.busyWith)
    }
    let items = documents.all.sorted { $0.uri < $1.uri }.map { open in
      DocumentItem(
        uri: open.uri, version: open.version, language: open.document.language?.name, bytes: open.text.count,
        layers: layers(of: open), work: open.document.work)
    }
    return .now(
      Response(
        limits: highlighter.limits, residentBytes: ThisProcess.residentBytes(of: ThisProcess.identifier),
        waitingRequests: pending.count + upstream.passedOnRequestCount, workers: workers, documents: items))
  }

  /// The engine knows only the semantic layer's tokens, so that layer's state comes from its language server.
  private func layers(of open: OpenDocument) -> [LayerStatus] {
    var layers = highlighter.layerStatuses(of: open.document)
    guard let server = upstream.server(of: open) else { return layers }
    let restingState: LayerStatus.State = server.isUp ? .current : .failed
    let state = server.isPending(open.uri) ? .working : restingState
    let index = layers.firstIndex { $0.name == .semantic } ?? layers.count
    if index == layers.count { layers.append(LayerStatus(name: .semantic, state: state)) }
    layers[index].state = state
    layers[index].lastTime = server.lastAnswerTime(open.uri)
    return layers
  }
}

extension LayerStatus: JSONConvertible {
  var json: JSON {
    [
      "name": name.name.json, "state": state.rawValue.json, "memoryBytes": memoryBytes.json,
      "totalMilliseconds": totalTime.map(JSON.init(milliseconds:)),
      "lastMilliseconds": lastTime.map(JSON.init(milliseconds:)),
      "failedLanguages": withoutGrammar.isEmpty ? nil : withoutGrammar.json,
    ]
  }
}

extension Document.Work: JSONConvertible {
  var json: JSON {
    [
      "bytesLexed": bytesLexed.json, "bytesPublished": bytesPublished.json, "bytesPainted": syntax.bytesPainted.json,
      "nodesVisited": syntax.nodesVisited.json, "nodesCompared": syntax.nodesCompared.json,
      "parses": syntax.parses.json, "treeEdits": syntax.treeEdits.json,
    ]
  }
}
