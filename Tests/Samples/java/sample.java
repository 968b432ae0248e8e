package org.example.geo;
// <- keyword.import
//      ^^^ module
//                  ^^^ module

import java.util.List;
// <- keyword.import
//          ^^^^ module
//               ^^^^ type
import static java.lang.Math.max;
//     ^^^^^^ keyword.import
//                      ^^^^ type
//                           ^^^ function
import java.io.*;
//          ^^ module
//             ^ character.special

/** A naïve shape. */
// <- comment.documentation
@SuppressWarnings(value = "all")
// <- attribute
//                ^^^^^ variable.parameter
//                        ^^^^^ string
public sealed class Shape<T extends Number> implements Drawable permits Box {
//     ^^^^^^ keyword.modifier
//            ^^^^^ keyword.type
//                  ^^^^^ type
//                       ^ punctuation.bracket
//                        ^ type
//                          ^^^^^^^ keyword.modifier
//                                                              ^^^^^^^ keyword.modifier
    static final long MAX_SIDES = 0xFF_FFL;
//               ^^^^ type.builtin
//                    ^^^^^^^^^ constant
//                                ^^^^^^^^ number
    private List<? super T> sideLengths;
//               ^ character.special
//                 ^^^^^ keyword.modifier
//                          ^^^^^^^^^^^ variable.member

    enum Colour { RED, Green }
//       ^^^^^^ type
//                     ^^^^^ constant
    record Point(int x, double y) {}
//  ^^^^^^ keyword.type
//         ^^^^^ type
//                   ^ variable.member
    @interface Marker { int level() default 1; }
//  ^^^^^^^^^^ keyword.type
//                          ^^^^^ function.method
//                                  ^^^^^^^ keyword.modifier

    /** @param sideLengths see {@link List} */
//      ^^^^^^ attribute
//                         ^^^ comment.documentation
//                              ^^^^^ attribute
    Shape(List<T> sideLengths) {
//  ^^^^^ constructor
//                ^^^^^^^^^^^ variable.parameter
        this.sideLengths = sideLengths;
//      ^^^^ variable.builtin
//           ^^^^^^^^^^^ variable.member
//                         ^^^^^^^^^^^ variable.parameter
    }

    @java.lang.Override
//  ^^^^^^^^^^^^^^^^^^^ attribute
    public int draw(Object item, String... rest) throws IOException {
//             ^^^^ function.method
//                         ^^^^ variable.parameter
//                                     ^^^ punctuation.special
//                                         ^^^^ variable.parameter
//                                               ^^^^^^ keyword.exception
        var record = new java.util.ArrayList<String>();
//      ^^^ type.builtin
//          ^^^^^^ variable
//                   ^^^ keyword.operator
//                            ^^^^ module
//                                 ^^^^^^^^^ constructor
        record.forEach(each -> item(each, rest));
//             ^^^^^^^ function.method.call
//                     ^^^^ variable.parameter
//                          ^^ operator
//                             ^^^^ function.call
//                                  ^^^^ variable.parameter
//                                        ^^^^ variable.parameter
        use(String::valueOf, Shape::new, Shape.class, each);
//                  ^^^^^^^ function.method
//                                  ^^^ keyword.operator
//                                             ^^^^^ keyword.type
//                                                    ^^^^ variable
        outer:
//      ^^^^^ label
        for (char c : new char[] {'a', '\n'}) {
//      ^^^ keyword.repeat
//                                ^^^ character
//                                      ^^ string.escape
            if (c < 1.5e3f && item != null) break outer;
//                ^ operator
//                  ^^^^^^ number.float
//                                    ^^^^ constant.builtin
//                                                ^^^^^ label
        }
        try (var in = open("a\tb")) {
//      ^^^ keyword.exception
//                    ^^^^ function.call
//                           ^^ string.escape
            assert in instanceof Reader reader;
//          ^^^^^^ keyword
//                    ^^^^^^^^^^ keyword.operator
//                               ^^^^^^ type
        } catch (IOException | Error failure) {
//                                   ^^^^^^^ variable.parameter
            throw failure;
//                ^^^^^^^ variable.parameter
        }
        String text = """
            a "quoted" // café
            """;
//          ^^^ string
//             ^ punctuation.delimiter
        return switch (item) {
//      ^^^^^^ keyword.return
//             ^^^^^^ keyword.conditional
            case Point(int x, var _) when x > 0 -> 1;
//               ^^^^^ type
//                                ^ character.special
//                                   ^^^^ keyword.conditional
            default -> { yield true ? 1 : 2; } // done
//          ^^^^^^^ keyword.conditional
//                       ^^^^^ keyword.return
//                             ^^^^ boolean
//                                  ^ keyword.conditional.ternary
//                                      ^ keyword.conditional.ternary
//                                                ^^^^ comment
        };
    }
}
