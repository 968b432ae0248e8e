import type { Price as Cost } from "./prices";
// <- keyword.import
//     ^^^^ keyword.type
//            ^^^^^ type
//                  ^^ keyword.import
//                            ^^^^ keyword.import
import paths = require("node:path");
//             ^^^^^^^ function.builtin
//                     ^^^^^^^^^^^ string

declare global {}
// <- keyword.modifier
//      ^^^^^^ keyword.type
namespace Shop.Till {}
// <- keyword.type
//        ^^^^ module
//             ^^^^ module
const enum Colour { Red, DarkGreen = 0x2 }
//    ^^^^ keyword.type
//         ^^^^^^ type
//                  ^^^ constant
//                       ^^^^^^^^^ constant
//                                   ^^^ number

/** A naïve item. @deprecated */
//    ^^^^^ comment.documentation
//                ^^^^^^^^^^^ keyword
export interface Item<T = unknown> extends Shop.Base {
//     ^^^^^^^^^ keyword.type
//               ^^^^ type
//                   ^ punctuation.bracket
//                    ^ type
//                        ^^^^^^^ type.builtin
//                                 ^^^^^^^ keyword.modifier
//                                         ^^^^ module
//                                              ^^^^ type
  readonly größe?: number | bigint;
//^^^^^^^^ keyword.modifier
//         ^^^^^ variable.member
//              ^ punctuation.special
//                 ^^^^^^ type.builtin
//                        ^ operator
//                          ^^^^^^ type.builtin
  [key: string]: Promise<void>;
// ^^^ variable.parameter
//      ^^^^^^ type.builtin
//               ^^^^^^^ type.builtin
//                       ^^^^ type.builtin
  weigh(unit: [name: string]): this;
//^^^^^ function.method
//      ^^^^ variable.parameter
//             ^^^^ variable.member
//                             ^^^^ variable.builtin
}

type Getters<T> = { [K in keyof T as `get${K}`]-?: T[K] };
// <- keyword.type
//   ^^^^^^^ type.definition
//                        ^^^^^ keyword.operator
//                                ^^ keyword.operator
//                                    ^^^ string
//                                       ^^ punctuation.special
//                                         ^ type
//                                             ^^^ punctuation.special
type Inner<T> = T extends Array<infer U> ? U : never;
//                              ^^^^^ keyword.operator
//                                       ^ keyword.conditional.ternary
//                                           ^ keyword.conditional.ternary
//                                             ^^^^^ type.builtin

@sealed
// <- attribute
abstract class Till<T> extends Base<T> implements Item {
// <- keyword.modifier
//             ^^^^ type
//                             ^^^^ type
//                                     ^^^^^^^^^^ keyword.modifier
  private static total!: number;
//^^^^^^^ keyword.modifier
//               ^^^^^ variable.member
//                    ^ operator
  onSale = (item: T) => item;
//^^^^^^ function.method
//          ^^^^ variable.parameter
//                      ^^^^ variable.parameter
  abstract ring(): void;
//         ^^^^ function.method
  constructor(public owner: string, ...rest: T[]) {
//^^^^^^^^^^^ constructor
//            ^^^^^^ keyword.modifier
//                   ^^^^^ variable.parameter
//                                     ^^^^ variable.parameter
    super(owner, rest?.length);
//  ^^^^^ variable.builtin
//        ^^^^^ variable.parameter
//                   ^^ punctuation.delimiter
//                     ^^^^^^ variable.member
  }
}

function isItem(value: object): value is Item;
//       ^^^^^^ function
//              ^^^^^ variable.parameter
//                              ^^^^^ variable.parameter
//                                    ^^ keyword.operator
function total(unitPrice: number, { rate = 1.5 }: Options, done?: (sum: number) => void) {
//             ^^^^^^^^^ variable.parameter
//                                  ^^^^ variable.parameter
//                                         ^^^ number.float
//                                                ^^^^^^^ type
//                                                         ^^^^ variable.parameter
  const sum = <number>unitPrice < parse<Cost>(rate), type = "café ☕\n";
//      ^^^ variable
//            ^ punctuation.bracket
//                    ^^^^^^^^^ variable.parameter
//                              ^ operator
//                                ^^^^^ function.call
//                                            ^^^^ variable.parameter
//                                                   ^^^^ variable
//                                                                 ^^ string.escape
  for (const unitPrice of [sum]) done!(unitPrice as any);
//                               ^^^^ variable.parameter
//                                     ^^^^^^^^^ variable
//                                               ^^ keyword.operator
//                                                  ^^^ type.builtin
  return /^\d+/u.test(type) satisfies boolean;
//^^^^^^ keyword.return
//         ^^ character.special
//               ^^^^ function.method.call
//                          ^^^^^^^^^ keyword.operator
//                                    ^^^^^^^ type.builtin
}
