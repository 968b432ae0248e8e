export function MenuItem({ label, onPick, ...rest }) {
//              ^^^^^^^^ function
//                         ^^^^^ variable.parameter
  const title = <label htmlFor="a&amp;b">it's {label} &copy; for café</label>;
//              ^ tag.delimiter
//               ^^^^^ tag.builtin
//                     ^^^^^^^ tag.attribute
//                            ^ operator
//                             ^^ string
//                               ^^^^^ character.special
//                                      ^ tag.delimiter
//                                       ^^^^ none
//                                            ^ punctuation.special
//                                             ^^^^^ variable.parameter
//                                                    ^^^^^^ character.special
//                                                           ^^^ none
  const icon = rest.size < 2 ? <Icons.Small {...rest} /> : <></>;
//                       ^ operator
//                           ^ keyword.conditional.ternary
//                              ^^^^^^^^^^^ tag
//                                              ^^^^ variable.parameter
//                                                    ^^ tag.delimiter
//                                                       ^ keyword.conditional.ternary
//                                                         ^^^^^ tag.delimiter
  return (
    <Row
//   ^^^ tag
      data-id={1}
//    ^^^^^^^ tag.attribute
//             ^ number
      xlink:href="#top"
//    ^^^^^^^^^^ tag.attribute
      onClick={() => pick({ label })}
//                ^^ operator
//                   ^^^^ function.call
//                        ^ punctuation.bracket
//                                ^ punctuation.bracket
//                                  ^ punctuation.special
    >
      {/* no text */ title}<br />{icon}
//           ^^^^ comment
//                   ^^^^^ variable
//                          ^^ tag.builtin
    </Row>
  );
// ^ punctuation.delimiter
}
