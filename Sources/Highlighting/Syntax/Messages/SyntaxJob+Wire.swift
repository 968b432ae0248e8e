extension SyntaxJob {
  package var frame: [UInt8] {
    var writer = WireWriter()
    writer.number(document)
    writer.optional(opening) { writer, opening in
      writer.string(opening.language)
      writer.strings(opening.withoutGrammar)
      writer.number(opening.limits.injectionDepth)
      writer.number(opening.limits.regexSteps)
      writer.flag(opening.isSteady)
      writer.flag(opening.parsing == .onDemand)
      writer.number(opening.parsing.leastSectionBytes ?? 0)
    }
    writer.list(replacements) { writer, replacement in
      writer.range(replacement.range)
      writer.blob(replacement.bytes)
    }
    writer.ranges(wanted)
    writer.number(budget)
    writer.list(questions) { writer, question in
      writer.tag(question.parts.topic)
      writer.range(question.parts.place)
      writer.optional(question.search) { $1.write(to: &$0) }
    }
    writer.list(closed) { $0.number($1) }
    writer.flag(streams)
    return writer.frame
  }

  /// Reads a job from the content of its frame.
  package init(content: [UInt8]) throws {
    var reader = WireReader(content)
    self.init(document: try reader.number())
    opening = try reader.optional {
      var opening = try Opening(
        language: $0.string(), withoutGrammar: $0.strings(),
        limits: Limits(injectionDepth: $0.number(), regexSteps: $0.number()), isSteady: $0.flag())
      let isOnDemand = try $0.flag()
      let leastBytes = try $0.number()
      opening.parsing = isOnDemand ? .onDemand : leastBytes > 0 ? .inSections(leastBytes: leastBytes) : .whole
      return opening
    }
    replacements = try reader.list { try Replacement(range: $0.range(), bytes: Array($0.blob())) }
    wanted = try reader.ranges()
    budget = try reader.number()
    questions = try reader.list {
      try SyntaxQuestion(
        $0.tag(SyntaxQuestion.Topic.self), at: $0.range(), search: $0.optional(TextObjectSearch.init(from:)))
    }
    closed = try reader.list { try $0.number() }
    streams = try reader.flag()
  }
}
