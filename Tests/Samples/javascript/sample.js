#!/usr/bin/env node
  // <- keyword.directive
import defaults, * as paths from "node:path";
// <- keyword.import
//                 ^^ keyword.import
//                    ^^^^^ module
//                          ^^^^ keyword.import
//                               ^^^^^^^^^^^ string

/** Totals for a naïve till. */
//  ^^^^^^ comment.documentation
const MAX_ITEMS = 1_000n, rate = 1.5e-3 + 0xFE; // a "limit"
// <- keyword
//    ^^^^^^^^^ constant
//                ^^^^^^ number
//                        ^^^^ variable
//                               ^^^^^^ number.float
//                                        ^^^^ number
//                                                   ^^^^^^^ comment
let größe = 'café ☕';
let text = 'it\'s \u{1F600}' + `sum: ${ { a: rate }.a + `${null}` } if\n`;
//         ^^^ string
//            ^^ string.escape
//                ^^^^^^^^^ string.escape
//                              ^^^ string
//                                   ^^ punctuation.special
//                                      ^ punctuation.bracket
//                                        ^ variable.member
//                                           ^^^^ variable
//                                                ^ punctuation.bracket
//                                                         ^^^^ constant.builtin
//                                                                  ^^ string
//                                                                    ^^ string.escape
const half = rate / 2 / MAX_ITEMS, found = /[/"]\/+/gi.test(text);
//                ^ operator
//                  ^ number
//                    ^ operator
//                                         ^ string.regexp
//                                                  ^^ character.special
//                                                     ^^^^ function.method.call
//                                                          ^^^^ variable
const page = html`<b>${half}</b>`;
//           ^^^^ function.call
//                   ^^ punctuation.special
//                     ^^^^ variable
const double = async n => n * 2;
//    ^^^^^^ function
//             ^^^^^ keyword.coroutine
//                   ^ variable.parameter
//                     ^^ operator
//                        ^ variable.parameter

@sealed
// <- attribute
class Till extends Register {
// <- keyword.type
//    ^^^^ type
//         ^^^^^^^ keyword.modifier
//                 ^^^^^^^^ type
  static #count = 0;
  // <- keyword.modifier
//       ^^^^^^ variable.member
  onClose = () => undefined;
  // <- function.method
//                ^^^^^^^^^ constant.builtin

  constructor(owner, { float = 0, drawer: box } = {}, [first], ...rest) {
  // <- constructor
//            ^^^^^ variable.parameter
//                     ^^^^^ variable.parameter
//                                ^^^^^^ variable.member
//                                        ^^^ variable.parameter
//                                                     ^^^^^ variable.parameter
//                                                             ^^^ operator
//                                                                ^^^^ variable.parameter
    super(box, float);
//  ^^^^^ variable.builtin
//        ^^^ variable.parameter
//             ^^^^^ variable.parameter
    [owner, first] = [first, owner];
    this.owner = owner?.name ?? { first, default: true };
//  ^^^^ variable.builtin
//       ^^^^^ variable.member
//               ^^^^^ variable.parameter
//                    ^^ punctuation.delimiter
//                      ^^^^ variable.member
//                           ^^ operator
//                                ^^^^^ variable.parameter
//                                       ^^^^^^^ variable.member
//                                                ^^^^ boolean
  }

  get total() {
  // <- keyword.modifier
//    ^^^^^ function.method
    return Till.#count > 0 ? Math.PI : new Receipt(new Map());
//  ^^^^^^ keyword.return
//                         ^ keyword.conditional.ternary
//                           ^^^^ type.builtin
//                                ^^ constant
//                                   ^ keyword.conditional.ternary
//                                     ^^^ keyword.operator
//                                         ^^^^^^^ constructor
//                                                     ^^^ type.builtin
  }
}

export default function* readLines(window, line) {
// <- keyword.import
//     ^^^^^^^ keyword.import
//             ^^^^^^^^ keyword.function
//                       ^^^^^^^^^ function
//                                 ^^^^^^ variable.parameter
  outer: for (const line of window.lines) {
  // <- label
//       ^^^ keyword.repeat
//                  ^^^^ variable
//                       ^^ keyword.repeat
//                          ^^^^^^ variable.parameter
    if (typeof line !== "string") continue outer;
//  ^^ keyword.conditional
//      ^^^^^^ keyword.operator
//             ^^^^ variable
//                  ^^^ operator
//                                         ^^^^^ label
    yield parseInt(line);
//  ^^^^^ keyword.return
//        ^^^^^^^^ function.builtin
  }
  try {
  // <- keyword.exception
    const { console } = window;
    console.log(line, document);
//  ^^^^^^^ variable
//          ^^^ function.method.call
//              ^^^^ variable.parameter
//                    ^^^^^^^^ variable.builtin
  } catch (error) {
    debugger;
//  ^^^^^^^^ keyword.debug
  }
  switch (line) {
    default:
//  ^^^^^^^ keyword.conditional
      load(import.meta.url).catch(NaN);
//    ^^^^ function.call
//                ^^^^ variable.member
//                          ^^^^^ function.method.call
//                                ^^^ constant.builtin
  }
}

const handlers = { open() {}, close: function () {}, get: 1 };
//                 ^^^^ function.method
//                            ^^^^^ function.method
//                                                   ^^^ variable.member
