import Configuration
import Engine
import JSON
import Platform

extension LanguageServer {
  /// The answer to `limn/status`.
  var status: JSON {
    let limits = Limits.all.map { JSON.Member($0.key, .integer(highlighter.limits[keyPath: $0.value])) }
    let workers = highlighter.workerStatuses.map { worker -> JSON in
      [
        "pid": worker.processID.map { .integer(Int($0)) }, "documents": .integer(worker.documentCount),
        "residentBytes": worker.processID.flatMap(ThisProcess.residentBytes).map(JSON.integer),
        "busyWith": worker.busyWith.map(JSON.string),
      ]
    }
    return [
      "version": .string(limnVersion), "limits": .object(limits),
      "residentBytes": ThisProcess.residentBytes(of: ThisProcess.identifier).map(JSON.integer),
      "waitingRequests": .integer(held.count + upstreams.unanswered.editor.count), "workers": .array(workers),
      "documents": .array(documents.values.sorted { $0.uri < $1.uri }.map(status)),
    ]
  }

  private func status(of open: OpenDocument) -> JSON {
    let (document, work) = (open.document, open.document.work)
    var layers = highlighter.layerStatuses(of: document)
    if let server = open.upstream {
      let state: LayerStatus.State = server.isPending(open.uri) ? .working : server.isUp ? .current : .failed
      let index = layers.firstIndex { $0.name == .semantic } ?? layers.count
      if index == layers.count { layers.append(LayerStatus(name: .semantic, state: state)) }
      (layers[index].state, layers[index].lastTime) = (state, server.lastAnswerTime(open.uri))
    }
    return [
      "uri": .string(open.uri), "version": .integer(open.version),
      "language": document.language.map { .string($0.name) } ?? .null, "bytes": .integer(open.text.count),
      "layers": .array(layers.map(status)),
      "work": [
        "bytesLexed": .integer(work.bytesLexed), "bytesPublished": .integer(work.bytesPublished),
        "bytesPainted": .integer(work.syntax.bytesPainted), "nodesVisited": .integer(work.syntax.nodesVisited),
        "nodesCompared": .integer(work.syntax.nodesCompared), "parses": .integer(work.syntax.parses),
        "treeEdits": .integer(work.syntax.treeEdits),
      ],
    ]
  }

  private func status(of layer: LayerStatus) -> JSON {
    [
      "name": .string(layer.name.name), "state": .string(layer.state.rawValue),
      "memoryBytes": .integer(layer.memoryBytes),
      "totalMilliseconds": layer.totalTime.map(JSON.init(milliseconds:)),
      "lastMilliseconds": layer.lastTime.map(JSON.init(milliseconds:)),
      "failedLanguages": layer.withoutGrammar.isEmpty ? nil : .strings(layer.withoutGrammar),
    ]
  }
}
