import CYAML
import JSON
import Resources

/// Reads YAML with libyaml. Every scalar becomes a string, and aliases are refused.
struct YAMLReader {
  private enum Event {
    case scalar(String)
    case sequenceStart, mappingStart
    /// The end of a sequence or a mapping.
    case end
  }

  /// Linguist's files nest six deep. The limit keeps the recursion off the end of the stack.
  private static let depthLimit = 64

  private let path: String
  private var events: ArraySlice<Event>

  /// Returns the first document of a file.
  static func read(_ file: SourceFile) throws(Problem) -> JSON {
    var reader = YAMLReader(path: file.path, events: try events(in: file)[...])
    return try reader.value(depth: 0) ?? .null
  }

  /// Returns nil at the end of the enclosing sequence or mapping.
  private mutating func value(depth: Int) throws(Problem) -> JSON? {
    guard depth < Self.depthLimit else { throw Problem("this nests more than \(Self.depthLimit) deep", in: path) }
    switch events.popFirst() {
    case .scalar(let text):
      return .string(text)
    case .sequenceStart:
      var elements: [JSON] = []
      while let element = try value(depth: depth + 1) { elements.append(element) }
      return .array(elements)
    case .mappingStart:
      var members: [JSON.Member] = []
      while let key = try value(depth: depth + 1) {
        guard let name = key.string else { throw Problem("a key is not a string", in: path) }
        members.append(JSON.Member(name, try value(depth: depth + 1) ?? .null))
      }
      return .object(members)
    case .end, nil:
      return nil
    }
  }

  private static func events(in file: SourceFile) throws(Problem) -> [Event] {
    var parser = yaml_parser_t()
    // The parser keeps pointers to itself and to the text, so neither may move while it runs.
    return try withUnsafeMutablePointer(to: &parser) { parser throws(Problem) in
      guard yaml_parser_initialize(parser) == 1 else { throw Problem("out of memory", in: file.path) }
      defer { yaml_parser_delete(parser) }
      // libyaml wants a pointer even for an empty text.
      return try (file.bytes + [0]).withUnsafeBufferPointer { text throws(Problem) in
        yaml_parser_set_input_string(parser, text.baseAddress, file.bytes.count)
        return try events(from: parser, path: file.path)
      }
    }
  }

  private static func events(from parser: UnsafeMutablePointer<yaml_parser_t>, path: String) throws(Problem) -> [Event]
  {
    var events: [Event] = []
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) == 1 else {
        let message = parser.pointee.problem.map { String(cString: $0) } ?? "this is not YAML"
        throw Problem(message, in: path, line: parser.pointee.problem_mark.line + 1)
      }
      defer { yaml_event_delete(&event) }
      switch event.type {
      case YAML_SCALAR_EVENT:
        let bytes = UnsafeBufferPointer(start: event.data.scalar.value, count: event.data.scalar.length)
        events.append(.scalar(String(decoding: bytes, as: UTF8.self)))
      case YAML_SEQUENCE_START_EVENT: events.append(.sequenceStart)
      case YAML_MAPPING_START_EVENT: events.append(.mappingStart)
      case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: events.append(.end)
      case YAML_ALIAS_EVENT: throw Problem("limn reads no aliases", in: path, line: event.start_mark.line + 1)
      case YAML_STREAM_END_EVENT: return events
      default: break
      }
    }
  }
}
