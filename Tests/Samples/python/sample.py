#!/usr/bin/env python3
# ^^^^ keyword.directive
"""Stock keeping for a small café."""
# <- string.documentation
from __future__ import annotations
# <- keyword.import
#    ^^^^^^^^^^ module.builtin
import os.path as paths
#      ^^ module
#         ^^^^ module
#              ^^ keyword.import
#                 ^^^^^ module
from ..shop.models import Order, load_orders
#      ^^^^ module
#                         ^^^^^ type
#                                ^^^^^^^^^^^ variable
from math import *
#                ^ character.special

MAX_ITEMS = 1_000 + 0xFF + 2j  # a "limit"
# <- constant
#         ^ operator
#           ^^^^^ number
#                   ^^^^ number
#                          ^^ number
#                                  ^^^^^^^ comment
ratio = 1.5e-3 if True else None
#       ^^^^^^ number.float
#              ^^ keyword.conditional
#                 ^^^^ boolean
#                           ^^^^ constant.builtin
größe = "naïve ☕"
# <- variable
type Pair[T] = tuple[T, T]
# <- keyword.type
#    ^^^^ type.definition
#         ^ type
#              ^^^^^ type.builtin
type(ratio).cache = ...
# <- type.builtin
#                   ^^^ constant.builtin

texts = ["a\n\N{EM DASH}", r"\d\"", b"\x00\u1234", 'it\'s # text']
#       ^ punctuation.bracket
#        ^^ string
#          ^^ string.escape
#            ^^^^^^^^^^^ string.escape
#                        ^ punctuation.delimiter
#                            ^^^^ string
#                                     ^^^^ string.escape
#                                         ^^^^^^ string
#                                                     ^^ string.escape
#                                                         ^ string
label = f"{{{ratio!r:>{MAX_ITEMS}.2f} {len(texts[1:])} {texts['k']}"
#       ^^ string
#         ^^ string.escape
#           ^ punctuation.special
#            ^^^^^ variable
#                 ^^ punctuation.special
#                    ^ string.special
#                      ^^^^^^^^^ constant
#                                ^^^ string.special
#                                   ^ punctuation.special
#                                      ^^^ function.builtin
#                                                 ^ punctuation.delimiter
#                                                             ^^^ string
pattern = rf"\d{ratio}" + """one
#            ^^ string
#               ^^^^^ variable
#                            ^^^ string
"two" if three"""
#     ^^ string


@functools.total_ordering
# <- attribute
class Shelf(Base, metaclass=abc.ABCMeta):
# <- keyword.type
#     ^^^^^ type
#           ^^^^ type
#                 ^^^^^^^^^ variable.parameter
#                               ^^^^^^^ type
    r"""Holds \items."""
#             ^^^^^^ string.documentation

    LIMIT = 3
#   ^^^^^ constant
    id: int = 0
#   ^^ variable.member
#       ^^^ type.builtin

    def __init__(self, width, /, *rest, depth: float = 1.0, **options) -> None:
#   ^^^ keyword.function
#       ^^^^^^^^ constructor
#                ^^^^ variable.builtin
#                      ^^^^^ variable.parameter
#                                 ^^^^ variable.parameter
#                                       ^^^^^ variable.parameter
#                                              ^^^^^ type.builtin
#                                                             ^^^^^^^ variable.parameter
#                                                                      ^^ operator
        self.width = width
#       ^^^^ variable.builtin
#            ^^^^^ variable.member
#                    ^^^^^ variable.parameter
        super().__init__(depth=depth, key=id(self))
#       ^^^^^ function.builtin
#               ^^^^^^^^ function.method.call
#                              ^^^^^ variable.parameter
#                                         ^^ function.builtin

    @property
    # <- attribute.builtin
    def is_empty(self):
#       ^^^^^^^^ function.method
        return self.width is not None and self.id not in os.SEEK_SET
#       ^^^^^^ keyword.return
#                         ^^ keyword.operator
#                            ^^^ keyword.operator
#                                              ^^ variable.member
#                                                     ^^ keyword.operator
#                                                           ^^^^^^^^ constant


@retry(times=3)
# <- attribute
#            ^ number
async def restock(shelf, input, date: date):
# <- keyword.coroutine
#         ^^^^^^^ function
#                               ^^^^ variable.parameter
#                                     ^^^^ type
    list = [shelf for shelf in input]
#   ^^^^ variable
#           ^^^^^ variable
#                 ^^^ keyword.repeat
#                           ^^ keyword.repeat
#                              ^^^^^ variable.parameter
    async with lock(shelf) as held:
#         ^^^^ keyword
#              ^^^^ function.call
#                   ^^^^^ variable.parameter
#                          ^^ keyword
        await held.fill(list, Order(), key=lambda item: item.date)
#       ^^^^^ keyword.coroutine
#                  ^^^^ function.method.call
#                       ^^^^ variable
#                             ^^^^^ constructor
#                                          ^^^^^^ keyword.function
#                                                       ^^^^ variable.parameter
#                                                            ^^^^ variable.member
    try:
#   ^^^ keyword.exception
        pass
    except* OSError as error:
#   ^^^^^^^ keyword.exception
#           ^^^^^^^ type.builtin
        raise ValueError(__name__) from error
#       ^^^^^ keyword.exception
#                        ^^^^^^^^ constant.builtin
#                                  ^^^^ keyword.exception


def walk(node):
    while (match := node.match(shelf)):
#   ^^^^^ keyword.repeat
#          ^^^^^ variable
#                ^^ operator
#                        ^^^^^ function.method.call
#                              ^^^^^ variable
        yield from match
#       ^^^^^ keyword.return
#             ^^^^ keyword.return
    match node:
#   ^^^^^ keyword.conditional
#         ^^^^ variable.parameter
        case Shelf(width=0) | [1, 2]:
#       ^^^^ keyword.conditional
#            ^^^^^ type
#                  ^^^^^ variable.member
#                           ^ operator
            del node
#           ^^^ keyword
        case _:
#            ^ character.special
            return


label = "%(name)s: %5.1f" % values
#        ^^^^^^^^ string.special
#                ^ string
#                  ^^^^^ string.special
