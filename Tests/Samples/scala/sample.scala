//> using scala 3
//  ^^^^^ keyword.directive
package org.example.geo
// <- keyword.import
//                  ^^^ module

import scala.collection.{Map => Table, _}
//           ^^^^^^^^^^ module
//                       ^^^ type
//                                     ^ character.special

/** @tparam T of a naïve shape */
//  ^^^^^^^ attribute
//          ^ variable.parameter
//            ^^ comment.documentation
@deprecated("old")
// <- attribute
//          ^^^^^ string
case class Shape[+T <: AnyRef](val sides: Int, name: String) extends Base with Drawable {
// <- keyword.modifier
//   ^^^^^ keyword.type
//         ^^^^^ type
//                ^ type
//                  ^^ operator
//                     ^^^^^^ type.builtin
//                                 ^^^^^ variable.member
//                                             ^^^^ variable.parameter
//                                                                        ^^^^ keyword.modifier
  private lazy val sideLength = 2.5f
//        ^^^^ keyword.modifier
//             ^^^ keyword
//                 ^^^^^^^^^^ variable.member
//                              ^^^^ number.float
  val MAX_SIDES = 0xFFL
//    ^^^^^^^^^ constant
//                ^^^^^ number
  type Handler = Int => Unit
//     ^^^^^^^ type.definition
//                   ^^ operator

  def +(other: Shape[T]) = this.merge(other)
  // <- keyword.function
//    ^ function.method
//      ^^^^^ variable.parameter
//                         ^^^^ variable.builtin
//                              ^^^^^ function.method.call
//                                    ^^^^^ variable.parameter

  override def draw(item: Any, rest: Char*): Int = {
//             ^^^^ function.method
//                  ^^^^ variable.parameter
    println(s"a\n $item ${item.size} $$ é")
//  ^^^^^^^ function.call
//          ^ function.call
//             ^^ string.escape
//                ^ punctuation.special
//                 ^^^^ variable.parameter
//                             ^^^^ variable.member
//                                   ^^ string.escape
    val text = """a \n b""" + '\t' /* a /* nested */ note */
//                  ^^ string
//                          ^ operator
//                             ^^ string.escape
//                                                   ^^^^ comment
    for (rest <- 1 to 10 if rest > 1) yield rest
//  ^^^ keyword.repeat
//            ^^ operator
//                 ^^ function.method.call
//                                    ^^^^^ keyword.return
//                                          ^^^^ variable
    rest.map(each => each.item :: Nil)
//  ^^^^ variable.parameter
//           ^^^^ variable.parameter
//                   ^^^^ variable.parameter
//                        ^^^^ variable.member
//                             ^^ operator
//                                ^^^ constant.builtin
    use(size = null, true, new Box[Int](1), Point(2))
//      ^^^^ variable.parameter
//             ^^^^ constant.builtin
//                   ^^^^ boolean
//                         ^^^ keyword.operator
//                             ^^^ constructor
//                                          ^^^^^ constructor
    try throw failure finally close()
//  ^^^ keyword.exception
//                    ^^^^^^^ keyword.exception
    item match {
//       ^^^^^ keyword.conditional
      case Some(item) => item
//    ^^^^ keyword.conditional
//         ^^^^ constructor
//              ^^^^ variable
//                       ^^^^ variable
      case _ => item // otherwise
//         ^ character.special
//              ^^^^ variable.parameter
//                      ^^^^^^^^^ comment
    }
  }
}

enum Colour:
// <- keyword.type
//   ^^^^^^ type
  case Red, Green
//     ^^^ constant
end Colour
// <- keyword

given order: Ordering[Colour] = byName
// <- keyword
//           ^^^^^^^^ type

extension (text: String)
// <- keyword.type
//         ^^^^ variable.parameter
  inline def shout(using open: Boolean) =
  // <- keyword.modifier
//           ^^^^^ function
//                 ^^^^^ keyword.modifier
//                       ^^^^ variable.parameter
    if open then text else ""
//     ^^^^ variable.parameter
//          ^^^^ keyword.conditional
//               ^^^^ variable.parameter
