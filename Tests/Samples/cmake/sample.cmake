cmake_minimum_required(VERSION 3.20...3.28)
# <- function.builtin
#                     ^ punctuation.bracket
#                      ^^^^^^^ constant
#                              ^^^^ number
include(CTest) # A comment.
# <- keyword.import
#       ^^^^^ none
#                  ^^^^^^^ comment
#[=[ A bracket
comment ]] goes on ]=]
#          ^^^^ comment
option(WITH_DOCS "Build the café" OFF)
#      ^^^^^^^^^ variable
#                           ^^^^ string
#                                 ^^^ boolean
SET(CMAKE_C_STANDARD 11)
# <- function.builtin
#   ^^^^^^^ variable.builtin
#                    ^^ number
set(out_dir "${CMAKE_BINARY_DIR}/${a_${b}}\n$ENV{HOME}")
#   ^^^^^^^ variable
#            ^^ punctuation.special
#              ^^^^^ variable.builtin
#                               ^ string
#                                  ^^ variable
#                                      ^ variable
#                                         ^^ string.escape
#                                           ^^^^^ punctuation.special
#                                                ^^^^ variable
set(text [[no ${expansion} # here]] @version@)
#               ^^^^^^^^^ string
#                            ^^^^ string
#                                    ^^^^^^^ variable

function(add_tool name source)
# <- keyword.function
#        ^^^^^^^^ function
#                 ^^^^ variable.parameter
#                      ^^^^^^ variable.parameter
  if(NOT (WIN32 OR use_gui) AND name STREQUAL "x")
# ^^ keyword.conditional
#    ^^^ keyword.operator
#         ^^^^^ variable.builtin
#               ^^ keyword.operator
#                  ^^^^^^^ variable
#                           ^^^ keyword.operator
#                                    ^^^^^^^^ keyword.operator
    return()
#   ^^^^^^ keyword.return
  endif()
# ^^^^^ keyword.conditional
  foreach(item IN LISTS ARGN)
# ^^^^^^^ keyword.repeat
#         ^^^^ variable
#                 ^^^^^ constant
    message(STATUS if ${ARGV0})
#                  ^^ none
#                       ^^^^^ variable.builtin
  endforeach()
  target_link_libraries(${name} PRIVATE Qt6::Core
#                               ^^^^^^^ constant
#                                       ^^^ module
    $<$<CONFIG:Debug>:checks>)
#   ^^ punctuation.special
#       ^^^^^^ function.macro
#              ^^^^^ string
#                   ^ punctuation.special
#                     ^^^^^^ string
#                            ^ punctuation.bracket
endfunction()

add_tool(limn main2.c)
# <- function.call
#                 ^ none
