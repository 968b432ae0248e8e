/**
 * Adds up a naïve bill, like {@link Till#total the till} or `sum()`.
//           ^^^^^ comment.documentation
//                            ^ punctuation.bracket
//                             ^^^^^ keyword
//                                   ^^^^^^^^^^ markup.link
//                                                  ^^^^ comment.documentation
//                                                           ^^^^^^^ markup.raw
 * Mail to till@example.com is no tag.
//             ^^^^^^^^ comment.documentation
 *
 * @template T
// ^^^^^^^^^ keyword
//           ^ type.definition
 * @param {Array<{price: T}>} lineItems - what was bought
// ^^^^^^ keyword
//        ^ punctuation.bracket
//         ^^^^^^^^^^^^^^^^^ type
//                          ^ punctuation.bracket
//                            ^^^^^^^^^ variable.parameter
//                                        ^^^^ comment.documentation
 * @param {number} [options.rate=1.5] the tax
//                 ^ punctuation.bracket
//                  ^^^^^^^^^^^^ variable.parameter
//                              ^ operator
//                                  ^ punctuation.bracket
//                                        ^^^ comment.documentation
 * @param größe has no type
//        ^^^^^ variable.parameter
//              ^^^ comment.documentation
 * @returns {number} the sum, as in {@link sum}
// ^^^^^^^^ keyword
//           ^^^^^^ type
//                   ^^^ comment.documentation
//                                   ^^^^^ keyword
 * @throws when empty
// ^^^^^^^ keyword
//         ^^^^ comment.documentation
 */
function total(lineItems, options, größe) {}
// <- keyword.function

/** @typedef {Object} Item @property {string} name */
//            ^^^^^^ type
//                    ^^^^ type.definition
//                         ^^^^^^^^^ keyword
//                                            ^^^^ variable.member
//                                                 ^^ comment.documentation
/** @type {?Item} */
// <- comment.documentation
//  ^^^^^ keyword
//         ^^^^^ type
//                ^^ comment.documentation
/* @type {Item} */
// ^^^^^ comment
