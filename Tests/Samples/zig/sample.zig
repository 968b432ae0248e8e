//! A naïve till.
//    ^^^^^ comment.documentation
const std = @import("std");
// <- keyword
//    ^^^ module
//          ^^^^^^^ keyword.import
//                  ^^^^^ string

/// The most.
//      ^^^^ comment.documentation
pub const MAX_ITEMS: u10 = 1_000; //// a rule
// <- keyword.modifier
//        ^^^^^^^^^ constant
//                   ^^^ type.builtin
//                         ^^^^^ number
//                                       ^^^^ comment
var rate: f80 = 1.5e-3 + 0x1.8p2;
//        ^^^ type.builtin
//              ^^^^^^ number.float
//                       ^^^^^^^ number.float
const Colour = enum(u8) { red, dark_green = 2 };
//    ^^^^^^ type
//             ^^^^ keyword.type
//                        ^^^ constant
//                             ^^^^^^^^^^ constant
const Failure = error{TooMany};
//              ^^^^^ keyword.type
//                    ^^^^^^^ constant
const @"two words" = "café ☕\n";
//      ^^^ variable
//                    ^^^^ string
//                          ^^ string.escape

const poem =
    \\no "escapes" \n // here
//        ^^^^^^^ string
//                 ^^ string
//                       ^^^^ string
;

const Item = packed struct {
//           ^^^^^^ keyword.modifier
//                  ^^^^^^ keyword.type
    unit_price: ?u32 = null,
//  ^^^^^^^^^^ variable.member
//              ^ operator
//                     ^^^^ constant.builtin
    name: [*c]const u8 = undefined,
//          ^ keyword.modifier
//            ^^^^^ keyword.modifier
//                       ^^^^^^^^^ constant.builtin

    fn add(self: *Item, comptime T: type, count: T) Failure!void {
//  ^^ keyword.function
//     ^^^ function
//         ^^^^ variable.builtin
//                      ^^^^^^^^ keyword.modifier
//                               ^ type
//                                  ^^^^ type.builtin
//                                        ^^^^^ variable.parameter
//                                                  ^^^^^^^ type
//                                                         ^ operator
//                                                          ^^^^ type.builtin
        if (!isSmall(count) and true) return error.TooMany;
//      ^^ keyword.conditional
//           ^^^^^^^ function.call
//                   ^^^^^ variable.parameter
//                          ^^^ keyword.operator
//                              ^^^^ boolean
//                                    ^^^^^^ keyword.return
//                                                 ^^^^^^^ constant
        self.count = self.unit_price.? +% @intCast(count);
//           ^^^^^ variable.member
//                                  ^^ operator
//                                     ^^ operator
//                                        ^^^^^^^^ function.builtin
//                                                 ^^^^^ variable.parameter
        self.* = .{ .count = count, .colour = .red };
//          ^^ operator
//                   ^^^^^ variable.member
//                           ^^^^^ variable.parameter
//                                             ^^^ constant
    }
};

fn total(items: []const Item, ready: bool) !u32 {
    var list: std.ArrayList(u8) = .init('\'');
//                ^^^^^^^^^ type
//                                 ^^^^ function.method.call
//                                      ^^^^ character
    defer list.deinit();
//  ^^^^^ keyword
//        ^^^^ variable
//             ^^^^^^ function.method.call
    errdefer |failure| log(failure);
//  ^^^^^^^^ keyword.exception
//            ^^^^^^^ variable.parameter
//                         ^^^^^^^ variable.parameter
    outer: for (items, 0..) |*item, index| {
//  ^^^^^ label
//         ^^^ keyword.repeat
//              ^^^^^ variable.parameter
//                      ^^ operator
//                            ^^^^ variable.parameter
        _ = try item.add(u8, index);
//      ^ character.special
//          ^^^ keyword.exception
//              ^^^^ variable.parameter
//                           ^^^^^ variable.parameter
        if (!ready) continue :outer;
//           ^^^^^ variable.parameter
//                  ^^^^^^^^ keyword.repeat
//                            ^^^^^ label
    }
    const index = find('é') catch unreachable;
//        ^^^^^ variable
//                     ^^^ character
//                          ^^^^^ keyword.exception
//                                ^^^^^^^^^^^ keyword.exception
    return switch (index orelse 0) {
//         ^^^^^^ keyword.conditional
//                 ^^^^^ variable
//                       ^^^^^^ keyword.operator
        1...9 => 1,
//       ^^^ operator
//            ^^ operator
        else => 0,
//      ^^^^ keyword.conditional
    };
}

test "total" {}
// <- keyword
//   ^^^^^^^ string
