@file:JvmName("Shapes")
// <- attribute
//    ^^^^^^^ attribute
//            ^^^^^^^^ string
package org.example.geo
// <- keyword.import
//                  ^^^ module

import kotlin.io.File as Path
//            ^^ module
//               ^^^^ type
//                    ^^ keyword.import
import kotlin.math.*
//                 ^ character.special

typealias Handler = suspend (Int) -> Unit
// <- keyword.type
//        ^^^^^^^ type.definition
//                  ^^^^^^^ keyword.coroutine
//                           ^^^ type.builtin
//                                ^^ operator

enum class Colour { RED, Green }
// <- keyword.type
//   ^^^^^ keyword.type
//                       ^^^^^ constant

/** @property sides of a naïve shape */
//  ^^^^^^^^^ attribute
//            ^^^^^ variable.parameter
//                  ^^ comment.documentation
data class Shape<out T : Any>(val sides: Int, name: String?) : Base(), Drawable by pen {
// <- keyword.modifier
//         ^^^^^ type
//              ^ punctuation.bracket
//               ^^^ keyword.modifier
//                                ^^^^^ variable.member
//                                            ^^^^ variable.parameter
//                                                        ^ punctuation.special
//                                                             ^^^^ constructor
//                                                                              ^^ keyword
    var sideLength = 2.5f
//  ^^^ keyword
//      ^^^^^^^^^^ variable.member
//                   ^^^^ number.float
        private set(value) { field = value }
//              ^^^ keyword.function
//                  ^^^^^ variable.parameter
//                           ^^^^^ variable.builtin
//                                   ^^^^^ variable.parameter

    companion object {
//  ^^^^^^^^^ keyword.modifier
//            ^^^^^^ keyword.type
        const val MAX_SIDES = 0xFF_FFL
//                ^^^^^^^^^ constant
//                            ^^^^^^^^ number
    }

    init {
//  ^^^^ keyword.function
        println("a\n $sides ${sides + 1} \u00e9 é")
//      ^^^^^^^ function.call
//                ^^ string.escape
//                   ^ punctuation.special
//                    ^^^^^ variable
//                          ^^ punctuation.special
//                                  ^ operator
//                                       ^^^^^^ string.escape
    }

    @Throws(Failure::class)
//  ^^^^^^^ attribute
//          ^^^^^^^ type
//                   ^^^^^ keyword.type
    override fun draw(item: Any, vararg rest: Char): Int {
//           ^^^ keyword.function
//               ^^^^ function.method
//                    ^^^^ variable.parameter
//                               ^^^^^^ keyword.modifier
//                                      ^^^^ variable.parameter
        outer@ for (i in 1..<10) {
//      ^^^^^^ label
//             ^^^ keyword.repeat
//                    ^^ keyword.repeat
//                        ^^^ operator
            if (item !is Shape) break@outer else continue
//              ^^^^ variable.parameter
//                   ^^^ keyword.operator
//                              ^^^^^^ keyword.repeat
//                                    ^^^^^ label
//                                               ^^^^^^^^ keyword.repeat
        }
        rest.map { it.item }.fold(0) { sum, each -> return@fold sum }
//           ^^^ function.method.call
//                 ^^ variable.parameter.builtin
//                    ^^^^ variable.member
//                                     ^^^ variable.parameter
//                                                  ^^^^^^^ keyword.return
//                                                         ^^^^ label
//                                                              ^^^ variable.parameter
        val rest = Box(item = null, rest, 1 to true, '\n')
//          ^^^^ variable
//                 ^^^ constructor
//                     ^^^^ variable.parameter
//                            ^^^^ constant.builtin
//                                  ^^^^ variable.parameter
//                                          ^^ function.call
//                                             ^^^^ boolean
//                                                    ^^ string.escape
        use(rest, this@Shape, ::area)
//          ^^^^ variable
//                ^^^^^ variable.builtin
//                     ^^^^^ label
//                              ^^^^ function
        val text = """a \n $item""" /* a /* nested */ note */
//                      ^^ string
//                          ^^^^ variable.parameter
//                                                    ^^^^ comment
        try { throw Failure() } catch (error: Failure) { log(error) }
//            ^^^^^ keyword.exception
//                                     ^^^^^ variable.parameter
//                                                           ^^^^^ variable.parameter
        return when (item) {
//      ^^^^^^ keyword.return
//             ^^^^ keyword.conditional
            is Int -> item?.size ?: 0
//          ^^ keyword.operator
//                        ^^ punctuation.delimiter
//                          ^^^^ variable.member
//                               ^^ operator
            else -> 1
//          ^^^^ keyword.conditional
        }
    }
}

fun <T> List<T>.`second item`(data: Int) = get(data)
//      ^^^^ type
//              ^^^^^^^ function
//                            ^^^^ variable.parameter
//                                         ^^^ function.call
//                                             ^^^^ variable.parameter
