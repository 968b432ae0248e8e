import JSON
import Replay
import TestSupport
import Testing

/// A mistake in `config.json` costs an editor only the setting that holds it.
@Suite struct SettingsMistakeTests {
  private func serve(_ settings: String) throws -> (message: String, tokensPerLine: JSON?) {
    let scratch = try Scratch([".config/limn/config.json": settings])
    let server = try ServerConnection(scratch.environment + [Project.limn, "serve", "--log-file", "log"])
    #expect(try server.request("initialize", [:])["result"] != nil)
    let message = try server.message("window/showMessage")["params"]?["message"]?.string ?? ""
    return (message, try server.request("limn/status")["result"]?["limits"]?["tokensPerLine"])
  }

  @Test(arguments: [
    (#"}, "them": "light""#, "there is no setting 'them'"),
    (#"}, "steady": "yes""#, "steady must be true or false"),
    (#", "nope": 1}"#, "there is no limit 'nope'"),
    (#"}, "servers": {"c": {}}"#, "servers.c.command is missing"),
    (#"}, "servers": []"#, "servers must be an object"),
    (#"}, "processors": [{"name": "a", "pattern": "(", "token": "string"}]"#, "the processor 'a' has a bad pattern"),
  ]) func otherSettingsHold(mistake: String, cause: String) throws {
    let served = try serve("\u{FEFF}// Mine.\r\n" + #"{"limits": {"tokensPerLine": 3\#(mistake)}"#)
    #expect(served.message.contains("config.json: \(cause)") && served.tokensPerLine == 3)
  }

  @Test(arguments: [
    (#"{"limits": {"tokensPerLine": 3} "a"}"#, "line 1, column 33"),
    (#"{"limits": {"tokensPerLine": 3}, "format": 2}"#, "upgrade limn"), ("[]", "must be an object"),
  ]) func unreadableFileLeavesTheDefaults(text: String, cause: String) throws {
    let served = try serve(text)
    #expect(served.message.contains(cause) && served.message.hasSuffix("(the file is ignored)"))
    #expect(try #require(served.tokensPerLine) != 3)
  }
}
