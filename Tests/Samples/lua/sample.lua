#!/usr/bin/env lua
--- A queue, and some ways to print one.
--    ^^^^^ comment.documentation
local Queue = { MAX_SIZE = 0x10, ratio = 1.5e3 }
-- <- keyword
--    ^^^^^ type
--          ^ operator
--            ^ punctuation.bracket
--                         ^^^^ number
--                             ^ punctuation.delimiter
--                               ^^^^^ variable.member
--                                       ^^^^^ number.float
local json <const> = require "json"
--    ^^^^ variable
--          ^^^^^ attribute.builtin
--                   ^^^^^^^ function.builtin
--                           ^^^^^^ string

---------- A rule is no documentation.
--           ^^^^ comment
--[==[ A long comment holds ]] and "quotes". ]==] local after_comment = nil
--                                  ^^^^^^ comment
--                                                ^^^^^ keyword
--                                                      ^^^^^^^^^^^^^ variable
--                                                                      ^^^ constant.builtin
--[[-- A long piece of documentation. ]]
--            ^^^^^ comment.documentation

function Queue.new(capacity, ...)
-- <- keyword.function
--             ^^^ function
--                 ^^^^^^^^ variable.parameter
--                           ^^^ variable.parameter.builtin
  local items = { ..., [capacity] = true, capacity = false }
--                      ^^^^^^^^ variable.parameter
--                                  ^^^^ boolean
--                                        ^^^^^^^^ variable.member
  return setmetatable({ items = items }, Queue)
-- ^^^^^ keyword.return
--       ^^^^^^^^^^^^ function.builtin
--                      ^^^^^ variable.member
--                              ^^^^^ variable
end
-- <- keyword

function Queue:push_back(item)
--             ^^^^^^^^^ function.method
  if #self.items >= Queue.MAX_SIZE and not item then
-- ^ keyword.conditional
--   ^ operator
--    ^^^^ variable.builtin
--         ^^^^^ variable.member
--               ^^ operator
--                        ^^^^^^^^ constant
--                                 ^^^ keyword.operator
--                                         ^^^^ variable.parameter
    error("full\n\x41\u{E9}\065 \"é\"")
--         ^^^^ string
--             ^^ string.escape
--               ^^^^ string.escape
--                   ^^^^^^ string.escape
--                         ^^^^ string.escape
  elseif item.item ~= nil then
-- ^^^^^ keyword.conditional
--       ^^^^ variable.parameter
--            ^^^^ variable.member
--                 ^^ operator
    table.insert(self.items, item:clone())
--  ^^^^^ module.builtin
--        ^^^^^^ function.call
--                                ^^^^^ function.method.call
  end
end

local function shadows(value, type, string)
--             ^^^^^^^ function
  do
    local value = value + 1
--        ^^^^^ variable
--                ^^^^^ variable.parameter
    print(value)
--  ^^^^^ function.builtin
--        ^^^^^ variable
  end
  for _, value in ipairs(value) do
-- ^^ keyword.repeat
--       ^^^^^ variable
--             ^^ keyword.repeat
--                       ^^^^^ variable.parameter
--                              ^^ keyword
    show(value)
--  ^^^^ function.call
--       ^^^^^ variable
  end
  repeat local value = 7 // 2 until value
-- ^^^^^ keyword.repeat
--                       ^^ operator
--                            ^^^^^ keyword.repeat
--                                  ^^^^^ variable
  return value, type(value), string.len
--       ^^^^^ variable.parameter
--              ^^^^ variable.parameter
--                           ^^^^^^ variable.parameter
end

local onEvent = function(event) return event..value end
--    ^^^^^^^ function
--                       ^^^^^ variable.parameter
--                                     ^^^^^ variable.parameter
--                                          ^^ operator
--                                            ^^^^^ variable
Queue.handlers = { close = function() end; 0x.8p1, 3. }
--                 ^^^^^ function
--                                       ^ punctuation.delimiter
--                                         ^^^^^^ number.float
--                                                 ^^ number.float
Queue.clear = function() end
--    ^^^^^ function

for index = 1, 10 do
  if index % 2 == 0 then goto continue end
--                       ^^^^ keyword
--                            ^^^^^^^^ label
  while _G.running do break end
-- ^^^^ keyword.repeat
--      ^^ variable.builtin
--                    ^^^^^ keyword.repeat
  ::continue::
--  ^^^^^^^^ label
end

local raw = [=[no \n escape, ]] and no -- comment]=] .. 'it\'s'
--                ^^ string
--                                        ^^^^^^^ string
--                                                   ^^ operator
--                                                         ^^ string.escape
local joined = "one \z
                two" .. _VERSION
--              ^^^ string
--                      ^^^^^^^^ constant.builtin
render { title = "naïve 日本語" }
-- <- function.call
--                ^ string
