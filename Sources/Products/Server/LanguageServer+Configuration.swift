import Configuration
import Engine
import JSON
import JSONRPC
import LSP
import Text
import Upstream

extension LanguageServer {
  /// In front of another server, the answer waits for that one's.
  func initialize(_ id: RequestID, _ message: Message) throws(ResponseError) {
    var params = try message.params(JSON.self)
    // The options of a server behind limn can have the same names, so limn's may stand under `limn`.
    let options = params["initializationOptions"]
    let mayBeAnothers = !upstreams.frontedCommand.isEmpty && options?["limn"] == nil
    do { editorSettings = try Settings(options?["limn"] ?? options) } catch { if !mayBeAnothers { throw error } }
    if mayBeAnothers, (try? editorSettings.resolvedLimits()) == nil { editorSettings = Settings() }
    try apply(fileSettings.overridden(by: editorSettings))
    client = ClientProfile(initialize: params, settings: settings)
    trace.level = params["trace"]?.string.flatMap(Trace.Level.init) ?? .off
    let folders = params["workspaceFolders"]?.elements?.compactMap { $0["uri"]?.string } ?? []
    upstreams.roots = folders + [params["rootUri"]?.string].compactMap { $0 }
    phase = .initializing(id)
    guard !upstreams.frontedCommand.isEmpty else { return finishInitializing() }

    if options?["limn"] != nil { params.set(["initializationOptions", "limn"], to: nil) }
    // limn decides at the start who answers these.
    for (method, _) in Self.standardServices {
      params.set(["capabilities"] + method.split(separator: "/").map(String.init) + ["dynamicRegistration"], to: false)
    }
    if let forced = settings.positionEncoding {
      params.set(["capabilities", "general", "positionEncodings"], to: [.string(forced.rawValue)])
    }
    upstreams.fronted = UpstreamServer(
      upstreams.frontedCommand, params: params, servesEditor: true, timing: highlighter.limits.upstreamTiming,
      launch: upstreams.launch, now: now)
    upstreams.fronted?.start()
  }

  /// Answers `initialize`, if that is still to be done.
  func finishInitializing(behind other: JSON = [:], encoding: PositionEncoding? = nil) {
    guard case .initializing(let id) = phase else { return }
    client.encoding = settings.positionEncoding ?? encoding ?? client.encoding
    encoder = TokenEncoder(
      legend: client.legend, encoding: client.encoding, limits: highlighter.limits.forLines)
    phase = .running
    reply(
      id,
      [
        "capabilities": client.serverCapabilities(over: other, settings: settings),
        "serverInfo": ["name": "limn", "version": .string(limnVersion)],
      ])
    receiveDeferred()
  }

  /// Reads the user's file again, and takes what the editor sends under `limn`.
  func changeConfiguration(_ message: Message) throws(ResponseError) {
    var sent = try Settings((try? message.params(JSON.self))?["settings"]?["limn"])
    if sent.servers != nil {
      // An editor's workspace settings can come from a cloned repository.
      tell(.warning, "'servers' is taken only from config.json and initializationOptions, and was ignored")
      sent.servers = nil
    }
    let file: Settings
    do { file = try fileSettings.reloaded() } catch { throw ResponseError(.requestFailed, error.description) }
    try apply(file.overridden(by: editorSettings).overridden(by: sent))
    (fileSettings, editorSettings) = (file, editorSettings.overridden(by: sent))
    client.needsFinalAnswers = settings.waitForLayers ?? client.needsFinalAnswers

    let cutsDifferently = encoder.limits != highlighter.limits.forLines
    encoder.limits = highlighter.limits.forLines
    for open in documents.values {
      highlighter.reconsiderLayers(of: open.document)
      attachUpstream(to: open)
      if cutsDifferently { open.noteChange(in: open.text.all) }
      watched[open.uri] = open
    }
    upstreams.started = upstreams.started.filter(\.value.hasDocuments)
    for server in upstreams.all { server.timing = highlighter.limits.upstreamTiming }
  }

  private func apply(_ new: Settings) throws(ResponseError) {
    do {
      let (limits, rules) = (try new.resolvedLimits(), new.processorRules)
      var processors = highlighter.processors
      if processors == nil || rules != settings.processorRules {
        processors = rules.isEmpty ? nil : try Processors(rules, budget: highlighter.searchBudget)
      }
      highlighter.configure(limits: limits, processors: processors)
    } catch {
      throw ResponseError(.invalidParams, error.description)
    }
    settings = new
  }
}

extension Settings {
  /// What an editor sends. Lua clients write an empty object as `[]`.
  fileprivate init(_ json: JSON?) throws(ResponseError) {
    guard let json, json.members != nil else {
      self.init()
      return
    }
    do { self = try JSON.decode(from: json.bytes) } catch {
      throw ResponseError(.invalidParams, "limn's settings: \(error)")
    }
  }
}
