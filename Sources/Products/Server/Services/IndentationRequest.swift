import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax

/// The part of LSP's `FormattingOptions` that indentation needs.
struct FormattingOptions: Decodable {
  let tabSize: Int
  let insertSpaces: Bool

  func style() throws(ResponseError) -> IndentStyle {
    guard let style = IndentStyle(tabSize: tabSize, insertsSpaces: insertSpaces) else {
      throw ResponseError(.invalidParams, IndentStyle.refusal(ofTabSize: tabSize))
    }
    return style
  }
}

/// Gives the white space that each line of a range should start with.
struct IndentationRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    let range: WireRange
    let options: FormattingOptions
  }

  struct Item: JSONConvertible {
    let line: Int
    let indent: String?

    var json: JSON { ["line": line.json, "indent": indent.map(JSON.string) ?? JSON.null] }
  }

  static let method = "limn/indentation"
  let reader: DocumentReader

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<[Item]> {
    let style = try params.options.style()
    return .indenting(try reader.offsets(of: params.range, in: open), of: open, style: style) { $0.map(Item.init) }
  }
}

extension Answer {
  /// The result is made from the indentation of the lines that a range touches.
  static func indenting(
    _ range: Range<Int>, of open: OpenDocument, style: IndentStyle,
    _ respond: @escaping ([(line: Int, indent: String?)]) -> Response
  ) -> Self {
    let version = open.version
    return .fromTree([.indentation(range)], of: open) { answers throws(ResponseError) in
      guard open.version == version else { throw ResponseError(.contentModified, "\(open.uri) has changed since") }
      return respond(Indenter.indents(in: range, of: open.document, answer: answers[0], style: style))
    }
  }
}
