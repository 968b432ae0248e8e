-- The rows of one buffer that are on the screen, with their spans. No other row's spans are kept.
--
-- A view counts rows as limn's copy of the text does, so it moves when edits are sent, and not when they are made.

local layers = require("limn.layers")
local spans = require("limn.spans")
local text = require("limn.text")

--- The rows from `first` up to `last`.
---@alias limn.Rows { first: integer, last: integer }

---@class limn.Row
---@field text string The row as limn has it, with its line feed.
---@field spans table<limn.Layer, limn.Span[]> The best that is known, which is painted even while it is outdated.
---@field is_current table<limn.Layer, boolean>
---@field asked_in table<limn.Layer, integer> The version of the text for which a layer was last requested.

---@class limn.View
---@field column_limit integer Columns from here on stay plain.
---@field private buffer integer
---@field private visible limn.Rows[]? What `show` got last. It is nil if an edit has moved or dropped rows since.
---@field private rows table<integer, limn.Row>
---@field private to_redraw table<integer, true>
local View = {}
View.__index = View

---@param row_text string
---@return limn.Row
local function new_row(row_text)
  return { text = row_text, spans = {}, is_current = {}, asked_in = {} }
end

---@param buffer integer
---@return limn.View
function View.new(buffer)
  return setmetatable(
    { column_limit = spans.END_OF_ROW, buffer = buffer, visible = {}, rows = {}, to_redraw = {} },
    View
  )
end

--- Makes these the rows on the screen. limn must have the buffer's present text.
---@param visible limn.Rows[]
---@param column_limit integer
---@return lsp.Range[]? viewport What limn should be told, or nil if what it last heard still holds.
function View:show(visible, column_limit)
  if column_limit ~= self.column_limit then
    self.column_limit = column_limit
    self:outdate(0, true)
  elseif vim.deep_equal(visible, self.visible) then
    return nil
  end
  local rows = {}
  for _, stretch in ipairs(visible) do
    for number = stretch.first, stretch.last - 1 do
      rows[number] = self.rows[number] or new_row(text.read(self.buffer, number, number + 1))
    end
  end
  self.rows = rows
  self.visible = visible
  return self:ranges(function()
    return true
  end)
end

---@return boolean
function View:is_empty()
  return self.visible ~= nil and #self.visible == 0
end

---@param number integer
---@param layer limn.Layer
---@return limn.Span[]?
function View:spans(number, layer)
  local row = self.rows[number]
  return row and row.spans[layer]
end

--- The text of some rows as limn has it, or nil if one of them is not on the screen.
---@param first integer
---@param last integer
---@return string?
function View:text(first, last)
  local texts = {}
  for number = first, last - 1 do
    if not self.rows[number] then
      return nil
    end
    table.insert(texts, self.rows[number].text)
  end
  return table.concat(texts)
end

--- The ranges that cover the chosen rows. A row is cut at the column limit.
---@private
---@param is_chosen fun(row: limn.Row): boolean
---@return lsp.Range[]
function View:ranges(is_chosen)
  local numbers = {}
  for number, row in pairs(self.rows) do
    if is_chosen(row) then
      table.insert(numbers, number)
    end
  end
  table.sort(numbers)
  local ranges = {}
  for _, number in ipairs(numbers) do
    local last = ranges[#ranges]
    if not last or last["end"].line ~= number or last["end"].character ~= 0 then
      last = text.rows(number, number)
      table.insert(ranges, last)
    end
    local is_cut = #self.rows[number].text > self.column_limit
    last["end"] = is_cut and text.position(number, self.column_limit) or text.position(number + 1, 0)
  end
  return ranges
end

--- The ranges in which a layer has to be requested. From here on they count as requested for this version.
---@param layer limn.Layer
---@param version integer
---@return lsp.Range[]
function View:take_wanted(layer, version)
  return self:ranges(function(row)
    local is_wanted = not row.is_current[layer] and row.asked_in[layer] ~= version
    row.asked_in[layer] = version
    return is_wanted
  end)
end

--- Returns the rows that look different, or need a request, since the last call.
---@return integer[]
function View:take_rows_to_redraw()
  local numbers = vim.tbl_keys(self.to_redraw)
  self.to_redraw = {}
  return numbers
end

--- Follows an edit that replaced the rows of a region.
---@param region limn.Region
---@param edit limn.Edit
---@param new_text string
function View:apply_edit(region, edit, new_text)
  local old_last = region.last - region.growth
  local rows = {}
  for number, row in pairs(self.rows) do
    if number < region.first then
      rows[number] = row
    elseif number >= old_last then
      rows[number + region.growth] = row
    end
  end

  -- A row that is typed in keeps its spans until limn answers, so that it does not flash if limn is late.
  local typed_in = region.growth == 0 and region.last == region.first + 1 and self.rows[region.first]
  if typed_in then
    local from, to = spans.columns(edit.range, region.first)
    rows[region.first] = new_row(new_text)
    for layer, old_spans in pairs(typed_in.spans) do
      rows[region.first].spans[layer] = spans.edited(old_spans, from, to, from + #edit.text)
    end
  end
  -- limn's viewport stretches with an edit inside a row, so it needs no report unless the row is cut.
  if not typed_in or math.max(#typed_in.text, #new_text) > self.column_limit then
    self.visible = nil
  end
  self.rows = rows
  self:outdate(0, false)
end

--- Follows a new copy of the whole text. Rows that are the same keep their spans until limn answers.
function View:apply_new_text()
  local count = vim.api.nvim_buf_line_count(self.buffer)
  for number, row in pairs(self.rows) do
    if number >= count or row.text ~= text.read(self.buffer, number, number + 1) then
      self.rows[number] = nil
    end
  end
  self.visible = nil
  self:outdate(0, true)
end

--- Takes limn's answer for a range that `take_wanted` gave.
---@param layer limn.Layer
---@param range lsp.Range
---@param items limn.Item[]
function View:apply_answer(layer, range, items)
  local by_row = self:spans_by_row(items, layer.name)
  for number in pairs(self:erasers({ range })) do
    self.rows[number].is_current[layer] = true
    self:set_spans(number, layer, by_row[number] or {})
  end
end

--- Takes a push about the present text. A row that is not current is left alone, because an answer will replace it.
---@param ranges lsp.Range[]
---@param tokens limn.Item[]
function View:apply_push(ranges, tokens)
  local painted = self:spans_by_row(tokens, layers.tokens.name)
  for number, row_erasers in pairs(self:erasers(ranges)) do
    local row = self.rows[number]
    if row.is_current[layers.tokens] then
      local erased = spans.overlaid(row.spans[layers.tokens], row_erasers)
      self:set_spans(number, layers.tokens, spans.overlaid(erased, painted[number] or {}))
    end
  end
  if ranges[1] then
    self:outdate(ranges[1].start.line, false)
  end
end

--- Has the rows from `first` on requested again, in the layers that limn does not push or else in all.
---@param first integer
---@param includes_pushed boolean
function View:outdate(first, includes_pushed)
  local outdated_row
  for number, row in pairs(self.rows) do
    for layer in pairs(row.is_current) do
      if number >= first and (includes_pushed or not layer.is_pushed) then
        row.is_current[layer] = nil
        row.asked_in[layer] = nil
        outdated_row = number
      end
    end
  end
  -- Requests go out at the start of a frame, and one row is enough to cause a frame.
  if outdated_row then
    self.to_redraw[outdated_row] = true
  end
end

---@private
---@param number integer
---@param layer limn.Layer
---@param new_spans limn.Span[]
function View:set_spans(number, layer, new_spans)
  local row = self.rows[number]
  if not vim.deep_equal(row.spans[layer] or {}, new_spans) then
    self.to_redraw[number] = true
  end
  row.spans[layer] = new_spans
end

--- For each row on the screen that some ranges cover, the spans that erase what they cover.
---@private
---@param ranges lsp.Range[]
---@return table<integer, limn.Span[]>
function View:erasers(ranges)
  local items = vim.tbl_map(function(range)
    return { range = range }
  end, ranges)
  return self:spans_by_row(items, function()
    return ""
  end)
end

--- Cuts sorted items into spans, for the rows on the screen.
---@private
---@param items limn.Item[]
---@param name_of fun(item: limn.Item): string?
---@return table<integer, limn.Span[]>
function View:spans_by_row(items, name_of)
  local first = math.huge
  local last = -1
  for number in pairs(self.rows) do
    first = math.min(first, number)
    last = math.max(last, number)
  end
  local by_row = {}
  for _, item in ipairs(items) do
    local name = name_of(item)
    for number = math.max(first, item.range.start.line), math.min(last, item.range["end"].line) do
      local from, to = spans.columns(item.range, number)
      if name and from < to and self.rows[number] then
        by_row[number] = by_row[number] or {}
        table.insert(by_row[number], { from = from, to = to, name = name })
      end
    end
  end
  return by_row
end

return View
