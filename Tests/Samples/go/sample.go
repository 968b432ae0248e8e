//go:build linux
//   ^^^^^ keyword.directive

// Package till adds up a naïve bill.
//                        ^^^^^ comment.documentation
package till
// <- keyword.import
//      ^^^^ module

import (
// <- keyword.import
    "fmt"
//  ^^^^^ string
    str "strings"
//  ^^^ module
    _ "embed"
//  ^ character.special
)

const (
// <- keyword
    maxItems, Other = iota, 0x_FF // a "limit"
//  ^^^^^^^^ constant
//            ^^^^^ constant
//                    ^^^^ constant.builtin
//                          ^^^^^ number
//                                      ^^^^^ comment
    rate = 1.5e-3 + 0x1p-2 + 2i
//         ^^^^^^ number.float
//                ^ operator
//                  ^^^^^^ number.float
//                           ^^ number.float
)

type Item[T any] struct {
// <- keyword.type
//   ^^^^ type.definition
//        ^ type
//          ^^^ type.builtin
//               ^^^^^^ keyword.type
    größe int `json:"size\n"`
//  ^^^^^ variable.member
//        ^^^ type.builtin
//                   ^^^^ string
//                       ^^ string
    next map[string]*str.Builder
//       ^^^ keyword.type
//                   ^^^ module
//                       ^^^^^^^ type
}

type Sizer interface {
//         ^^^^^^^^^ keyword.type
    Size(unit rune) error
//  ^^^^ function.method
//       ^^^^ variable.parameter
//                  ^^^^^ type.builtin
    ~int | ~uint8
//  ^ operator
}

func (item *Item[T]) Add(unitPrice int, rest ...string) (sum int) {
// <- keyword.function
//    ^^^^ variable.parameter
//          ^^^^ type
//                   ^^^ function.method
//                       ^^^^^^^^^ variable.parameter
//                                      ^^^^ variable.parameter
//                                           ^^^ operator
//                                                       ^^^ variable.parameter
    sum = item.größe + len(rest) + int(rate)
//  ^^^ variable.parameter
//        ^^^^ variable.parameter
//             ^^^^^ variable.member
//                     ^^^ function.builtin
//                                 ^^^ type.builtin
    if unitPrice := unitPrice * 2; unitPrice > 0 {
//  ^^ keyword.conditional
//     ^^^^^^^^^ variable
//               ^^ operator
//                  ^^^^^^^^^ variable.parameter
//                                 ^^^^^^^^^ variable
        defer fmt.Println("café ☕\t", '\'', 'é')
//      ^^^^^ keyword
//                ^^^^^^^ function.method.call
//                         ^^^^ string
//                               ^^ string.escape
//                                          ^^^ character
    }
    var rest, other = rest, Order{sum: sum}
//      ^^^^ variable
//                    ^^^^ variable.parameter
//                          ^^^^^ type
//                                ^^^ variable.member
//                                     ^^^ variable.parameter
    return unitPrice /* whole */ &^ 1
//  ^^^^^^ keyword.return
//         ^^^^^^^^^ variable.parameter
//                      ^^^^^ comment
//                               ^^ operator
}

func drain(source chan any, copy func(n int)) {
//   ^^^^^ function
//                ^^^^ keyword.type
//                          ^^^^ variable.parameter
outer:
// <- label
    for _, n := range load(nil) {
//  ^^^ keyword.repeat
//      ^ character.special
//         ^ variable
//              ^^^^^ keyword.repeat
//                    ^^^^ function.call
//                         ^^^ constant.builtin
        go copy(n)
//      ^^ keyword.coroutine
//         ^^^^ variable.parameter
//              ^ variable
        select {
//      ^^^^^^ keyword.conditional
        case source := <-source:
//           ^^^^^^ variable
//                     ^^ operator
//                       ^^^^^^ variable.parameter
            continue outer
//          ^^^^^^^^ keyword.repeat
//                   ^^^^^ label
        default:
//      ^^^^^^^ keyword.conditional
        }
    }
    switch source := any(source).(type) {
//         ^^^^^^ variable
//                       ^^^^^^ variable.parameter
//                                ^^^^ keyword.type
    case nil, bool:
//       ^^^ constant.builtin
//            ^^^^ type.builtin
        print(source, true, os.O_RDONLY)
//            ^^^^^^ variable
//                    ^^^^ boolean
//                             ^^^^^^^^ constant
    }
    switch {
    case false:
        fallthrough
//      ^^^^^^^^^^^ keyword.conditional
    default:
    }
}

func wrap(err error) error {
    return fmt.Errorf("open: %w\n", err)
//                     ^^^^ string
//                           ^^ string.special
//                             ^^ string.escape
}
