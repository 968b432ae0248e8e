import Editing
import Engine
import Syntax
import Text

/// An entry of a document's outline: a definition, a heading or a key.
public struct Symbol: Hashable, Sendable {
  /// The name as it is written, on one line.
  public let name: String
  /// One of LSP's kinds of symbol, such as `class`, `method` or `enumMember`.
  public let kind: String
  /// The whole definition or section, in UTF-16 code units.
  public let range: Range<Int>
  /// Where the name is written.
  public let nameRange: Range<Int>
  /// The symbols inside this one.
  public let children: [Symbol]

  fileprivate init(_ entry: OutlineEntry, in text: Rope, withChildren: Bool) {
    name = entry.name
    kind = entry.kind.rawValue
    range = text.units(in: entry.range, .utf16)
    nameRange = text.units(in: entry.nameRange, .utf16)
    children = withChildren ? entry.children.map { Symbol($0, in: text, withChildren: true) } : []
  }
}

/// A stretch of text to select or to jump to.
public struct TextObject: Hashable, Sendable {
  /// Where it is, in UTF-16 code units.
  public let range: Range<Int>
  /// A name such as `function.around` or `parameter.inside`.
  public let name: String
}

extension Document {
  /// The document's symbols, nested.
  public func outline() async -> [Symbol] {
    await ask { session in
      func finish(_ answer: SyntaxAnswer?) -> [Symbol] {
        let entries = session.document.outline(touching: session.text.all, from: answer)
        return entries.map { Symbol($0, in: session.text, withChildren: true) }
      }
      return (.symbols(session.text.all), finish)
    }
  }

  /// The symbols that hold a position, from the outermost inwards and without their children.
  public func symbols(around offset: Int) async -> [Symbol] {
    await ask { session in
      let byte = session.text.offset(afterUnits: offset, .utf16)
      func finish(_ answer: SyntaxAnswer?) -> [Symbol] {
        session.document.symbols(around: byte, from: answer).map { Symbol($0, in: session.text, withChildren: false) }
      }
      return (.symbols(byte..<byte), finish)
    }
  }

  /// The text objects that overlap a range or touch an empty one, or all of them. The outer comes before the inner.
  public func textObjects(in range: Range<Int>? = nil) async -> [TextObject] {
    await textObjects(in: range, search: nil)
  }

  /// The text object of some name that starts next after a position, or last before it.
  public func nextTextObject(named name: String, from offset: Int, _ direction: Direction) async -> TextObject? {
    let search = TextObjectSearch(name: name, isForward: direction == .forward)
    return await textObjects(in: offset..<offset, search: search).first
  }

  private func textObjects(in range: Range<Int>?, search: TextObjectSearch?) async -> [TextObject] {
    await ask { session in
      let bytes = range.map { session.text.range(ofUnits: $0, .utf16) } ?? session.text.all
      func finish(_ answer: SyntaxAnswer?) -> [TextObject] {
        session.document.textObjects(in: bytes, search: search, from: answer).map {
          TextObject(range: session.text.units(in: $0.range, .utf16), name: $0.name)
        }
      }
      return (.textObjects(bytes, search: search), finish)
    }
  }
}
