-- The marked stretches of one row. A list of spans is sorted, has no overlaps, and is never changed in place.

---@class limn.Span
---@field from integer
---@field to integer The column after the span.
---@field name string

local M = {}

--- The end of a span that goes on to the next row. No line is longer.
M.END_OF_ROW = 2 ^ 31 - 2

--- The columns that a range covers in a row between its first and its last.
---@param range lsp.Range
---@param row integer
---@return integer from
---@return integer to
function M.columns(range, row)
  local from = row == range.start.line and range.start.character or 0
  local to = row == range["end"].line and range["end"].character or M.END_OF_ROW
  return from, to
end

--- Lays spans over others. A new span with the name "" only erases.
---@param spans limn.Span[]
---@param new_spans limn.Span[]
---@return limn.Span[]
function M.overlaid(spans, new_spans)
  local result = {}
  local index = 1
  local column = 0

  --- Keeps what the old spans have between `column` and `limit`.
  ---@param limit integer
  local function keep_up_to(limit)
    while spans[index] and spans[index].from < limit do
      local span = spans[index]
      local from = math.max(span.from, column)
      local to = math.min(span.to, limit)
      if from < to then
        table.insert(result, { from = from, to = to, name = span.name })
      end
      if span.to > limit then
        return
      end
      index = index + 1
    end
  end

  for _, span in ipairs(new_spans) do
    keep_up_to(span.from)
    if span.name ~= "" then
      table.insert(result, span)
    end
    column = span.to
  end
  keep_up_to(M.END_OF_ROW)
  return result
end

--- Moves spans with an edit inside their row. Text that is typed at the end of a span joins it.
---@param spans limn.Span[]
---@param from integer
---@param old_to integer
---@param new_to integer
---@return limn.Span[]
function M.edited(spans, from, old_to, new_to)
  ---@param column integer
  ---@return integer
  local function moved(column)
    return column < from and column or math.min(M.END_OF_ROW, math.max(column, old_to) + new_to - old_to)
  end
  local result = {}
  for _, span in ipairs(spans) do
    if moved(span.from) < moved(span.to) then
      table.insert(result, { from = moved(span.from), to = moved(span.to), name = span.name })
    end
  end
  return result
end

return M
