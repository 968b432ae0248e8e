import React, { type ReactNode, useState } from "react";
// <- keyword.import
//     ^^^^^ type
//              ^^^^ keyword.type
//                   ^^^^^^^^^ type
//                                         ^^^^ keyword.import
//                                              ^^^^^^^ string

interface Props<T> {
// <- keyword.type
//        ^^^^^ type
//             ^ punctuation.bracket
//              ^ type
  label?: string;
//^^^^^ variable.member
//     ^ punctuation.special
//        ^^^^^^ type.builtin
  onPick(item: T): void;
//^^^^^^ function.method
//       ^^^^ variable.parameter
//                 ^^^^ type.builtin
}

const first = <T,>(items: T[]) => items[0];
//    ^^^^^ function
//            ^ punctuation.bracket
//             ^ type
//                 ^^^^^ variable.parameter
//                             ^^ operator
//                                ^^^^^ variable.parameter
//                                      ^ number
const größe = <T extends object>(item: T) => item as any;
//    ^^^^^ function
//               ^^^^^^^ keyword.modifier
//                       ^^^^^^ type.builtin
//                                                ^^ keyword.operator
//                                                   ^^^ type.builtin

export function Picker({ label, onPick }: Props<number>): React.ReactNode {
// <- keyword.import
//     ^^^^^^^^ keyword.function
//              ^^^^^^ function
//                       ^^^^^ variable.parameter
//                                              ^^^^^^ type.builtin
//                                                        ^^^^^ module
//                                                              ^^^^^^^^^ type
  const [count, setCount] = useState<number>(0);
//^^^^^ keyword
//       ^^^^^ variable
//                          ^^^^^^^^ function.call
//                                         ^ punctuation.bracket
  return (
//^^^^^^ keyword.return
    <label aria-label="café" onClick={(event: Event) => onPick(event)}>
//  ^ tag.delimiter
//   ^^^^^ tag.builtin
//         ^^^^^^^^^^ tag.attribute
//                    ^^^^^^ string
//                                   ^ punctuation.special
//                                     ^^^^^ variable.parameter
//                                            ^^^^^ type
//                                                      ^^^^^^ variable.parameter
      It's for you &amp; {label!} {/* naïve */}
//         ^^^ none
//                 ^^^^^ character.special
//                        ^^^^^ variable.parameter
//                             ^ operator
//                                    ^^^^^ comment
      <List<Item> size={count < 2 ? 1.5 : MAX_SIZE} />
//     ^^^^ tag
//         ^ punctuation.bracket
//          ^^^^ type
//                ^^^^ tag.attribute
//                            ^ operator
//                                ^ keyword.conditional.ternary
//                                  ^^^ number.float
//                                        ^^^^^^^^ constant
//                                                  ^^ tag.delimiter
      <Menu.Item {...rest} />
//     ^^^^^^^^^ tag
//                ^^^ operator
    </label>
//  ^^ tag.delimiter
//    ^^^^^ tag.builtin
  );
}
