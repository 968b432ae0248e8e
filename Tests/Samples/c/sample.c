/** A ring of naïve buffers. */
//    ^^^^ comment.documentation
#include <stdio.h>
// <- keyword.import
//       ^^^^^^^^^ string
#include "ring.h"
//       ^^^^^^^^ string
#pragma once
// <- keyword.directive

#define RING_SIZE (1 << 4)
// <- keyword.directive.define
//      ^^^^^^^^^ constant.macro
//                 ^ number
//                   ^^ operator
#define show(x) do { printf(#x "=%d\n", x); } while (0)
//      ^^^^ function.macro
//           ^ variable.parameter
//              ^^ keyword.repeat
//                   ^^^^^^ function.call
//                          ^ operator
//                               ^^ string
//                                 ^^ string.escape
#define TWICE(x) \
    (sizeof(x) * 2)
//   ^^^^^^ keyword.operator
//               ^ number

#if defined(small) && RING_SIZE > 8
// <- keyword.directive
//  ^^^^^^^ keyword.directive
//          ^^^^^ constant.macro
//                    ^^^^^^^^^ constant
#  error it doesn't fit
// ^^^^^ keyword.directive
//                  ^^^ string
#endif
#undef small
//     ^^^^^ constant.macro

/**** Types ****/
//    ^^^^^ comment
typedef struct ring {
// <- keyword.type
//      ^^^^^^ keyword.type
//             ^^^^ type
    unsigned long head : 4;
//  ^^^^^^^^ type.builtin
//           ^^^^ type.builtin
//                ^^^^ variable.member
//                     ^ punctuation.delimiter
    const char *names[RING_SIZE]; ///< One for each slot.
//  ^^^^^ keyword.modifier
//        ^^^^ type.builtin
//             ^ operator
//              ^^^^^ variable.member
//                                     ^^^ comment.documentation
    void (*on_full)(struct ring *self);
//         ^^^^^^^ variable.member
//                               ^^^^ variable.parameter
} Ring, *RingRef;
  // <- type.definition
//       ^^^^^^^ type.definition
typedef int (*compare_fn)(const void *, const void *);
//            ^^^^^^^^^^ type.definition
enum mode { idle, BUSY = -1 };
// <- keyword.type
//   ^^^^ type
//          ^^^^ constant
//                ^^^^ constant
//                       ^^ number

_Static_assert(sizeof(Ring) > 0, "größe");
// <- keyword
[[nodiscard]] extern int log_line(const char *format, ...);
  // <- attribute
//            ^^^^^^ keyword.modifier
//                       ^^^^^^^^ function
//                                            ^^^^^^ variable.parameter
//                                                    ^^^ punctuation.special
__attribute__((unused)) static double scale = 1.5e-3f + 0x1p4 + 0xFE + 1'000u;
// <- attribute.builtin
//             ^^^^^^ attribute
//                                            ^^^^^^^ number.float
//                                                      ^^^^^ number.float
//                                                              ^^^^ number
//                                                                     ^^^^^^ number

static size_t *ring_push(Ring *ring, char **argv, int count, int (*check)(int value))
//     ^^^^^^ type.builtin
//             ^^^^^^^^^ function
//                       ^^^^ type
//                             ^^^^ variable.parameter
//                                          ^^^^ variable.parameter
//                                                                 ^^^^^ variable.parameter
{
    Ring copy = { .head = 0, .names = { [0] = u8"a\x41\"/*" } };
//       ^^^^ variable
//                 ^^^^ variable.member
//                                            ^^ string
//                                                ^^^^ string.escape
//                                                    ^^ string.escape
//                                                      ^^ string
    char quote = '"', newline = '\n';
//               ^^^ character
//                               ^^ string.escape
    _Bool done = false;
//  ^^^^^ type.builtin
//               ^^^^^ boolean
    for (int count = 0; count < 3; count++) {
//  ^^^ keyword.repeat
//           ^^^^^ variable
//                      ^^^^^ variable
//                                      ^^ operator
        ring->names[count] = argv[value];
//      ^^^^ variable.parameter
//          ^^ punctuation.delimiter
//            ^^^^^ variable.member
//                           ^^^^ variable.parameter
//                                ^^^^^ variable
    }
    switch (count) {
//  ^^^^^^ keyword.conditional
//          ^^^^^ variable.parameter
    case idle:
//  ^^^^ keyword.conditional
//       ^^^^ constant
        ring->on_full(&copy);
//            ^^^^^^^ function.method.call
//                    ^ operator
        break;
//      ^^^^^ keyword.repeat
    default:
//  ^^^^^^^ keyword.conditional
        goto fail;
//      ^^^^ keyword
//           ^^^^ label
    }
    log_line(__func__, done ? TWICE(count) : sizeof(Ring));
//  ^^^^^^^^ function.call
//           ^^^^^^^^ constant.builtin
//                          ^ keyword.conditional.ternary
//                            ^^^^^ function.macro
//                                         ^ keyword.conditional.ternary
//                                                  ^^^^ type
fail:
// <- label
    return NULL; // no "ring"
//  ^^^^^^ keyword.return
//         ^^^^ constant.builtin
//                     ^^^^^^ comment
}

void report(size_t done) {
    printf("%-8zu%% done\n", done);
//          ^^^^^ string.special
//               ^^ string.escape
//                  ^^^^ string
    puts("100% done");
//           ^^^ string
}
