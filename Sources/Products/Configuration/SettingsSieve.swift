import Engine
import JSON
import Patterns
import Resources
import Text

/// Sorts the members of `config.json` into the sound ones and the mistakes.
struct SettingsSieve {
  /// A file with more mistakes than this is no settings file. The limit also bounds the time of judging them.
  private static let mistakeLimit = 8

  private(set) var mistakes: [Problem] = []
  private let path: String

  init(path: String) { self.path = path }

  /// Throws if the file cannot be read, is not a JSON object, or is of a later format.
  mutating func soundSettings() throws(Problem) -> Settings {
    let file = try SourceFile(reading: path)
    if let whole = try? checked(file) { return whole }
    let json: JSON = try file.decode()
    guard let members = json.members, json["format"] ?? 1 == 1 else { return try checked(file) }
    var sound: [JSON.Member] = []
    for member in members {
      if let value = try soundPart(of: member) { sound.append(JSON.Member(member.name, value)) }
    }
    return try checked(.object(sound))
  }

  /// Limits, servers and processors are judged one by one, so that a bad one does not cost the others.
  private mutating func soundPart(of member: JSON.Member) throws(Problem) -> JSON? {
    var value = member.value
    if ["limits", "servers"].contains(member.name), let entries = value.members {
      var sound: [JSON.Member] = []
      for entry in entries where try isSound(member.name, .object([entry])) { sound.append(entry) }
      value = .object(sound)
    } else if member.name == "processors", let entries = value.elements {
      var sound: [JSON] = []
      for entry in entries where try isSound(member.name, .array([entry])) { sound.append(entry) }
      value = .array(sound)
    }
    return try isSound(member.name, value) ? value : nil
  }

  private mutating func isSound(_ name: String, _ value: JSON) throws(Problem) -> Bool {
    do {
      _ = try checked(.object([JSON.Member(name, value)]))
      return true
    } catch {
      guard mistakes.count < Self.mistakeLimit else { throw mistakes[0] }
      mistakes.append(error)
      return false
    }
  }

  private func checked(_ json: JSON) throws(Problem) -> Settings {
    try checked(SourceFile(path: path, bytes: json.bytes))
  }

  private func checked(_ file: SourceFile) throws(Problem) -> Settings {
    let settings = try Settings(file)
    guard settings.processors != nil else { return settings }
    do { _ = try Processors(settings.processorRules, budget: SearchBudget(steps: SearchBudget.usualSteps)) } catch {
      throw Problem(error.description, in: path)
    }
    return settings
  }
}
