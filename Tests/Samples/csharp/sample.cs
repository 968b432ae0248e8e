#define TRACING
// <- keyword.directive.define
//      ^^^^^^^ constant.macro
#nullable enable
// <- keyword.directive
//        ^^^^^^ keyword.directive
using System.Text;
// <- keyword.import
//    ^^^^^^ module
//           ^^^^ module
using static System.Math;
//    ^^^^^^ keyword.import
//                  ^^^^ type
using Id = System.Int32;
//    ^^ type.definition
//                ^^^^^ type

namespace Geo.Flat;
// <- keyword.type
//        ^^^ module
//            ^^^^ module

public record Point(int X, int Y);
//     ^^^^^^ keyword.type
//            ^^^^^ type
//                      ^ variable.member
enum Colour { Red, Green }
//            ^^^ constant

/// <summary>A naïve shape.</summary>
//   ^^^^^^^ tag
//           ^ comment.documentation
[Obsolete("old", error: true)]
 // <- attribute
//               ^^^^^ variable.parameter
//                      ^^^^ boolean
public partial class Shape<T> : IShape where T : class
//     ^^^^^^^ keyword.modifier
//                   ^^^^^ type
//                        ^ punctuation.bracket
//                         ^ type
//                              ^^^^^^ type
//                                     ^^^^^ keyword.modifier
{
    #region The state
//  ^^^^^^^ keyword.directive
//              ^^^^^ string
    const long MAX_SIDES = 0xFF_FFL;
//        ^^^^ type.builtin
//             ^^^^^^^^^ constant
//                         ^^^^^^^^ number
    private List<T>? _sideLengths;
//          ^^^^ type
//                 ^ punctuation.special
//                   ^^^^^^^^^^^^ variable.member
    public string Name { get; set { _name = value; } }
//                ^^^^ variable.member
//                       ^^^ keyword.function
//                                  ^^^^^ variable.member
//                                          ^^^^^ variable.parameter.builtin
    #endregion
//  ^^^^^^^^^^ keyword.directive

    public Shape(int sides, params int[] rest) : base(sides, rest) { }
//         ^^^^^ constructor
//                   ^^^^^ variable.parameter
//                                       ^^^^ variable.parameter
//                                               ^^^^ variable.builtin
//                                                    ^^^^^ variable.parameter
//                                                           ^^^^ variable.parameter
    public static Shape<T> operator +(Shape<T> a, int b) => a;
//                         ^^^^^^^^ keyword.function
//                                                       ^^ operator
//                                                          ^ variable.parameter

    async Task<int> DrawAsync(object item, Type type)
//  ^^^^^ keyword.coroutine
//        ^^^^ type
//                  ^^^^^^^^^ function.method
//                                              ^^^^ variable.parameter
    {
#if DEBUG && !TRACING
// <- keyword.directive
//  ^^^^^ constant.macro
//            ^^^^^^^ constant.macro
        Console.WriteLine($"a\n{{ {item,5:N2}");
//      ^^^^^^^ type
//              ^^^^^^^^^ function.method.call
//                           ^^ string.escape
//                             ^^ string.escape
//                                ^ punctuation.special
//                                 ^^^^ variable.parameter
//                                        ^^ string.special
#else
// <- keyword.directive
        Log(@"c:\ ""é""");
//      ^^^ function.call
//              ^ string
//                ^^ string.escape
#endif
// <- keyword.directive
        var json = $$"""{"a": {{item}}}""";
//      ^^^ type.builtin
//                       ^^^ string
//                            ^^ punctuation.special
//                              ^^^^ variable.parameter
        var group = new Box<T>(item: 'c', 2.5m) { type = type };
//          ^^^^^ variable
//                      ^^^ constructor
//                             ^^^^ variable.parameter
//                                   ^^^ character
//                                        ^^^^ number.float
//                                                ^^^^ variable.member
//                                                       ^^^^ variable.parameter
        foreach (var side in group?.Where(each => each.item))
//      ^^^^^^^ keyword.repeat
//                        ^^ keyword.repeat
//                                  ^^^^^ function.method.call
//                                        ^^^^ variable.parameter
//                                                ^^^^ variable.parameter
//                                                     ^^^^ variable.member
            await Use<int>(nameof(side), default, each);
//          ^^^^^ keyword.coroutine
//                ^^^ function.call
//                         ^^^^^^ keyword.operator
//                                       ^^^^^^^ keyword.operator
//                                                ^^^^ variable
        var found = from n in group where n > 1 select n;
//                  ^^^^ keyword
//                         ^^ keyword
//                                  ^^^^^ keyword
//                                          ^ operator
//                                              ^^^^^^ keyword
        if (item is Point { X: > 1 } and not null) goto done;
//               ^^ keyword.operator
//                  ^^^^^ type
//                          ^ variable.member
//                                   ^^^ keyword.operator
//                                           ^^^^ constant.builtin
//                                                      ^^^^ label
        try { throw item as Failure; }
//            ^^^^^ keyword.exception
//                          ^^^^^^^ type
        catch (IOException error) when (error.Fatal) { }
//             ^^^^^^^^^^^ type
//                                ^^^^ keyword.conditional
//                                      ^^^^^ variable.parameter
    done:
//  ^^^^ label
        return item switch { int n => n > 0 ? 1 : 2, _ => 0 }; // end
//      ^^^^^^ keyword.return
//                  ^^^^^^ keyword.conditional
//                                          ^ keyword.conditional.ternary
//                                                   ^ character.special
//                                                                ^^^ comment
    }
}
