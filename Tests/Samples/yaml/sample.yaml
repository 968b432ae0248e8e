%YAML 1.2
#^^^^ keyword.directive
---
# <- punctuation.special
# A comment.
#   ^^^^^^^ comment
user_name: Zoë and co # trailing
# <- property
#        ^ punctuation.delimiter
#              ^^^ string
#                       ^^^^^^^^ comment
url: http://example.com/#top
#    ^^^^^ string
#                       ^^^^ string
"quoted key": "tab\there"
#^^^^^^ property
#              ^^^ string
#                 ^^ string.escape
single: 'it''s'
#          ^^ string.escape
404: 1.2.3
# <- property
#    ^^^^^ string
count: -12
#      ^^^ number
ratio: 1.5e3
#      ^^^^^ number.float
enabled: true
#        ^^^^ boolean
answer: yes
#       ^^^ string
nothing: ~
#        ^ constant.builtin
base: &defaults
#     ^^^^^^^^^ label
  size: !!str 10
#       ^^^^^ type
derived:
  <<: *defaults
# ^^ keyword
#     ^^^^^^^^^ label
flow: {a b: [0x1F, null, two words], "c":.inf}
#     ^ punctuation.bracket
#      ^^^ property
#            ^^^^ number
#                ^ punctuation.delimiter
#                  ^^^^ constant.builtin
#                            ^^^^^ string
#                                    ^^^ property
#                                        ^^^^ number.float
steps:
  - first: 1
# ^ punctuation.delimiter
#   ^^^^^ property
  - run: |- # header
      not: a key

      # nor a comment
#       ^^^ string
    name: after the block
#   ^^^^ property
  - a plain scalar that
    "goes on" for 2
#             ^^^ string
#                 ^ string
  - "a quoted one
    that goes on"
#        ^^^^ string
? complex key
# <- punctuation.delimiter
: value
...
# <- punctuation.special
