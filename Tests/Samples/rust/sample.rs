//! A naïve till.
//    ^^^^^ comment.documentation
#![allow(dead_code)]
// <- attribute
// ^^^^^ attribute
//                 ^ attribute

use std::collections::{self, HashMap as Map, hash_map::*};
// <- keyword.import
//  ^^^ module
//       ^^^^^^^^^^^ module
//                     ^^^^ module.builtin
//                           ^^^^^^^ type
//                                   ^^ keyword.import
//                                                     ^ character.special
use crate::prices::lookup;
//  ^^^^^ module.builtin
//         ^^^^^^ module

/* outer /* inner */ still */
//                   ^^^^^ comment
/** The most. */
//      ^^^^ comment.documentation
pub const MAX_ITEMS: usize = 1_000usize; //// a rule
// <- keyword.modifier
//        ^^^^^^^^^ constant
//                   ^^^^^ type.builtin
//                           ^^^^^^^^^^ number
//                                              ^^^^ comment
static GREETING: &'static str = "café ☕\n";
//                ^^^^^^^ attribute.builtin
//                               ^^^^ string
//                                     ^^ string.escape
type Pair<T> = (T, T);
// <- keyword.type
//   ^^^^ type.definition
//       ^ punctuation.bracket
//        ^ type

#[derive(Debug, Clone)]
//^^^^^^ attribute
//       ^^^^^ type
enum Shape { Dot, Circle(f64), Box { größe: u32 } }
//   ^^^^^ type
//           ^^^ constant
//                ^^^^^^ constant
//                                   ^^^^^ variable.member

impl<'a, T: ?Sized> Area for &'a T {
// <- keyword
//   ^^ attribute
//                  ^^^^ type
//                       ^^^ keyword
    fn area(&self, scale_by: f64) -> Option<Self> {
//  ^^ keyword.function
//     ^^^^ function.method
//           ^^^^ variable.builtin
//                 ^^^^^^^^ variable.parameter
//                                ^^ operator
//                                          ^^^^ type.builtin
        self.sides.0.max(scale_by * 1.5e3).parse::<u8>()?;
//           ^^^^^ variable.member
//                 ^ variable.member
//                   ^^^ function.method.call
//                       ^^^^^^^^ variable.parameter
//                                  ^^^^^ number.float
//                                         ^^^^^ function.method.call
//                                                      ^ operator
        None
//      ^^^^ constant.builtin
    }
}

async fn total(count: u8, (low, high): Pair<u8>, found: Option<u8>) -> u8 {
// <- keyword.coroutine
//       ^^^^^ function
//                         ^^^ variable.parameter
    let count = count + high;
//  ^^^ keyword
//      ^^^^^ variable
//              ^^^^^ variable.parameter
//                      ^^^^ variable.parameter
    if let Some(found) = found { return found; }
//  ^^ keyword.conditional
//         ^^^^ constant.builtin
//              ^^^^^ variable
//                       ^^^^^ variable.parameter
//                               ^^^^^^ keyword.return
//                                      ^^^^^ variable
    'outer: for index in 0..=count { break 'outer; }
//  ^^^^^^ label
//          ^^^ keyword.repeat
//                    ^^ keyword.repeat
//                        ^^^ operator
//                           ^^^^^ variable
//                                         ^^^^^^ label
    let double = |value| value < low && !true;
//                ^^^^^ variable.parameter
//                       ^^^^^ variable.parameter
//                             ^ operator
//                                      ^ operator
//                                       ^^^^ boolean
    let raw = (r#"a "quoted" \n"#, b'\'', 'é', u8::MAX);
//                   ^^^^^^ string
//                           ^^ string
//                                 ^^^^^ character
//                                        ^^^ character
//                                             ^^ type.builtin
//                                                 ^^^ constant
    match Shape::Circle(1.) {
//        ^^^^^ type
//               ^^^^^^ constructor
//                      ^^ number.float
        Shape::Dot => io::read(found).await as u8,
//             ^^^ constant
//                    ^^ module
//                        ^^^^ function.call
//                             ^^^^^ variable.parameter
//                                    ^^^^^ keyword.coroutine
//                                          ^^ keyword.operator
        Shape::Circle(low) if low > 0.0 => 1,
//                    ^^^ variable
//                            ^^^ variable
        _ => low,
//      ^ character.special
//           ^^^ variable.parameter
    }
}

macro_rules! square {
// <- keyword.function
//           ^^^^^^ function.macro
    ($($side:expr),*) => { $($crate::power($side, 2))* };
//     ^^^^^ variable.parameter
//           ^^^^ type.builtin
//                           ^^^^^^ module.builtin
//                                   ^^^^^ function.call
}

fn arguments_that_are_rust(name: &str, len: usize) {
    println!("{name:>8} {{}} {}", name.len(), len);
//  ^^^^^^^^ function.macro
//            ^^^^^^^^^ string.special
//                      ^^ string.escape
//                                ^^^^ variable.parameter
//                                     ^^^ function.method.call
//                                            ^^^ variable.parameter
    assert!(if len > 1 { check(name) } else { false }, "{}");
//          ^^ keyword.conditional
//                       ^^^^^ function.call
//                                     ^^^^ keyword.conditional
    vec![Item { name: name }, all.map(|item| item.len + len)];
//       ^^^^ type
//              ^^^^ variable.member
//                    ^^^^ variable.parameter
//                                     ^^^^ variable.parameter
//                                           ^^^^ variable.parameter
//                                                ^^^ variable.member
//                                                      ^^^ variable.parameter
}

with_feature! {
    enum Mode { Fast(IO) }
//              ^^^^ constant
//                   ^^ type
    fn run(speed: u8) -> u8 { dbg!(speed) }
//     ^^^ function
//         ^^^^^ variable.parameter
//                            ^^^^ function.macro
//                                 ^^^^^ variable.parameter
}

fn arguments_that_are_not(name: &str) {
    json!({ "a |b| c": name, "list": [1, MAX_ITEMS] });
//              ^ string
//                     ^^^^ variable.parameter
//                                    ^ number
//                                       ^^^^^^^^^ constant
    quote! { impl #generics Show for #name { #(#fields),* } };
//           ^^^^ keyword
//                 ^^^^^^^^ variable
//                          ^^^^ type
//                                              ^^^^^^ variable
    html! { <p class="a b">{ name }</p> };
//           ^ variable
//                    ^^^ string
//                           ^^^^ variable.parameter
    matches!(name, LOW | other | HIGH if other.is_empty());
//                 ^^^ constant
//                       ^^^^^ variable
//                               ^^^^ constant
//                                             ^^^^^^^^ function.method.call
    table! { key => value; "x" -> 2 }
//           ^^^ variable
//               ^^ operator
//                  ^^^^^ variable
//                                ^ number
}
