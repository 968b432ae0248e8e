import Foundation
// <- keyword.import
//     ^^^^^^^^^^ module

#if os(Linux) && DEBUG
// <- keyword.directive
//  ^^ function.builtin
//            ^^ operator
//               ^^^^^ constant
  import Glibc
#endif

/// A shape that can be drawn.
//    ^^^^^ comment.documentation
protocol Shape {
// <- keyword.type
//       ^^^^^ type.definition
  associatedtype Unit
//               ^^^^ type.definition
  var area: Double { get set }
// ^^ keyword
//    ^^^^ variable.member
//          ^^^^^^ type.builtin
//                   ^^^ keyword.function
}

/* Comments /* nest */ in Swift. */
//                        ^^^^^ comment
let maxDepth = 0x1F
// <- keyword
//  ^^^^^^^^ variable
//             ^^^^ number
/** So does /* this */ documentation. */
//                     ^^^^^^^^^^^^^ comment.documentation

indirect enum Tree<Element>: Equatable where Element: Equatable {
// <- keyword.modifier
//                ^ punctuation.bracket
//                 ^^^^^^^ type
//                                     ^^^^^ keyword
  case leaf, node(left: Tree, value: Element)
// ^^^ keyword
//     ^^^^ constant
//           ^^^^ constant
//                ^^^^ variable.parameter
}

@MainActor public final class Canvas {
// <- attribute
//         ^^^^^^ keyword.modifier
//                      ^^^^^ keyword.type
//                            ^^^^^^ type.definition
  private(set) var scale = 1.5e3 {
// ^^^^^^ keyword.modifier
//        ^^^ keyword.modifier
//                 ^^^^^ variable.member
//                         ^^^^^ number.float
    didSet(previous) { print(previous) }
//  ^^^^^^ keyword.function
//         ^^^^^^^^ variable.parameter
//                     ^^^^^ function.call
//                           ^^^^^^^^ variable.parameter
  }

  init(scale: Double) {
// ^^^ keyword.function
//     ^^^^^ variable.parameter
    self.scale = scale
//  ^^^^ variable.builtin
//       ^^^^^ variable.member
//               ^^^^^ variable.parameter
  }

  class func load(from path: String?, done: @escaping () -> Void) async throws -> Canvas? {
// ^^^^ keyword.modifier
//      ^^^^ keyword.function
//           ^^^^ function.method
//                ^^^^ variable.parameter
//                     ^^^^ variable.parameter
//                                 ^ operator
//                                          ^^^^^^^^^ attribute
//                                                       ^^ operator
//                                                                ^^^^^ keyword.coroutine
//                                                                      ^^^^^^ keyword.exception
    defer { done() }
//  ^^^^^ keyword
//          ^^^^ variable.parameter
    guard let path = path else { return nil }
//  ^^^^^ keyword.conditional
//            ^^^^ variable
//                   ^^^^ variable.parameter
//                        ^^^^ keyword.conditional
//                               ^^^^^^ keyword.return
//                                      ^^^ constant.builtin
    let data = try? await fetch(path, mode: O_RDONLY, as: .binary)
//             ^^^^ keyword.exception
//                  ^^^^^ keyword.coroutine
//                        ^^^^^ function.call
//                              ^^^^ variable
//                                    ^^^^ variable.parameter
//                                          ^^^^^^^^ constant
//                                                    ^^ variable.parameter
//                                                         ^^^^^^ constant
    return Canvas(scale: data == nil ? 1 : 2)
//         ^^^^^^ constructor
//                            ^^ operator
//                                   ^ keyword.conditional.ternary
//                                       ^ keyword.conditional.ternary
  }
}

func total(of values: [Int], limit: Int?, tree: Tree<Int>) -> Int {
//   ^^^^^ function
  var sum = values[0] + weight(1)
//          ^^^^^^ variable.parameter
//                      ^^^^^^ function.call
  if let limit, !isSmall(limit) { sum += limit }
//       ^^^^^ variable.parameter
//               ^^^^^^^ function.call
//                                    ^^ operator
  rows: for limit in 0..<(limit ?? 3) {
// ^^^ label
//      ^^^ keyword.repeat
//          ^^^^^ variable
//                    ^^^ operator
//                        ^^^^^ variable.parameter
    if limit > 2 { continue rows }
//     ^^^^^ variable
//                 ^^^^^^^^ keyword.repeat
//                          ^^^^ label
  }
  switch tree {
// ^^^^^ keyword.conditional
  case let .node(_, values): sum = values
// ^^^ keyword.conditional
//          ^^^^ constant
//                  ^^^^^^ variable
//                                 ^^^^^^ variable
  case .leaf: fallthrough
//      ^^^^ constant
//            ^^^^^^^^^^^ keyword.conditional
  default: break
// ^^^^^^ keyword.conditional
  }
  let doubled = values.map { $0 * 2 }.filter { item in item > sum }
//              ^^^^^^ variable.parameter
//                     ^^^ function.method.call
//                           ^^ variable.parameter.builtin
//                                             ^^^^ variable.parameter
//                                                  ^^ keyword
//                                                     ^^^^ variable.parameter
//                                                            ^^^ variable
  return doubled.count + table[sum].limit
//               ^^^^^ variable.member
//                       ^^^^^ variable
//                                  ^^^^^ variable.member
}

let text = "tab\t\u{E9} \(total(of: [1]) + 1) é"
//          ^^^ string
//             ^^ string.escape
//               ^^^^^^ string.escape
//                      ^^ punctuation.special
//                        ^^^^^ function.call
//                                     ^ punctuation.bracket
//                                         ^ number
//                                          ^ punctuation.special
let raw = #"a "quote", \(plain) and \#(text)"#
//             ^^^^^ string
//                       ^^^^^ string
//                                  ^^^ punctuation.special
//                                     ^^^^ variable
let block = """
  "Quoted" // text \(maxDepth) 日本語
// ^^^^^^ string
//            ^^^^ string
//                   ^^^^^^^^ variable
  """
let pattern = /[a-z]+/
//            ^ string.regexp
let half = maxDepth / 2 / 1
//                  ^ operator
//                    ^ number
let `default` = (open: true, 2).1 as? Int
//  ^^^^^^^^^ variable
//               ^^^^ variable.member
//                     ^^^^ boolean
//                                ^^^ keyword.operator
let größe = 1
//  ^ variable
let open = \Canvas.scale
//  ^^^^ variable
//          ^^^^^^ type
//                 ^^^^^ variable.member

infix operator <+>
// <- keyword.modifier
//    ^^^^^^^^ keyword
//             ^^^ operator
func draw(_ shape: some Shape, line: Int = #line) {
//                 ^^^^ keyword
//                                         ^^^^^ constant.macro
  if #available(macOS 13, *) { #expect(line > 0) }
//   ^^^^^^^^^^ function.macro
//                             ^^^^^^^ function.macro
//                                     ^^^^ variable.parameter
  do { try run() } catch let line { throw line }
//     ^^^ keyword.exception
//                 ^^^^^ keyword.exception
//                                  ^^^^^ keyword.exception
//                                        ^^^^ variable
}
