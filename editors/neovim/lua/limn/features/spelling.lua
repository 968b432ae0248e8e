-- Tells commands such as `]s` and `z=` where the prose is. They go through the text row by row, on the screen or not.

local layers = require("limn.layers")
local spans = require("limn.spans")
local text = require("limn.text")

--- One request covers this many rows.
local BLOCK_ROWS = 256

local M = {}

--- The block that was requested last.
---@type { version: integer, first: integer, by_row: table<integer, limn.Span[]> }?
local block

---@param document limn.Document
---@param row integer
---@return limn.Span[]
function M.prose(document, row)
  local first = row - row % BLOCK_ROWS
  if not (block and block.first == first and document:is_at(block.version)) then
    local items = document:ask(layers.prose.method, { range = text.rows(first, first + BLOCK_ROWS) })
    if not items then
      return {}
    end
    block = { version = document.version, first = first, by_row = {} }
    for _, item in ipairs(items) do
      -- A spelling range lies within one row.
      local number = item.range.start.line
      local from, to = spans.columns(item.range, number)
      local name = layers.prose.name(item)
      block.by_row[number] = block.by_row[number] or {}
      if name then
        table.insert(block.by_row[number], { from = from, to = to, name = name })
      end
    end
  end
  return block.by_row[row] or {}
end

return M
