const isoDate = /^(?<year>\d{2,4})-é+?$/u;
//               ^ punctuation.special
//                ^^^ punctuation.bracket
//                   ^^^^ label
//                        ^^ character.special
//                          ^ operator
//                           ^ number
//                            ^ punctuation.delimiter
//                                ^^ string.regexp
//                                  ^^ operator
//                                    ^ punctuation.special
const classes = /[^a-z\]\w.-]|[\p{Script=Greek}]/u;
//               ^ punctuation.bracket
//                ^ operator
//                 ^ string.regexp
//                  ^ operator
//                    ^^ string.escape
//                      ^^ character.special
//                        ^^ string.regexp
//                           ^ operator
//                             ^^^^^^^^^^^^^^^^ character.special
const escapes = /\n\x41\u{1F600}\cA\/\b.*/u;
//               ^^ string.escape
//                 ^^^^ string.escape
//                     ^^^^^^^^^ string.escape
//                              ^^^ string.escape
//                                 ^^ string.escape
//                                   ^^ punctuation.special
//                                     ^ character.special
//                                      ^ operator
const groups = /(a)(?:b)(?<!c)(?=d)(?i:e)\1\k<year>/;
//              ^ punctuation.bracket
//                 ^^^ punctuation.bracket
//                         ^ operator
//                              ^ operator
//                                   ^ keyword
//                                       ^^ string.escape
//                                         ^^ string.escape
//                                            ^^^^ label

// The grammar rejects a brace that is no quantifier.
const braces = /{\s*(\w+)}/;
//              ^ string.regexp
//               ^^ character.special
//                  ^ punctuation.bracket
//                     ^ operator
//                       ^ string.regexp
