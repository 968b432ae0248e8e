-- A buffer's text as limn gets it, and positions in it. Rows and columns count from 0, and columns count bytes.

local M = {}

---@param row integer
---@param column integer
---@return lsp.Position
function M.position(row, column)
  return { line = row, character = column }
end

--- The range of the whole rows from `first` up to `last`.
---@param first integer
---@param last integer
---@return lsp.Range
function M.rows(first, last)
  return { start = M.position(first, 0), ["end"] = M.position(last, 0) }
end

---@param a lsp.Position
---@param b lsp.Position
---@return boolean
function M.is_before(a, b)
  return a.line < b.line or (a.line == b.line and a.character < b.character)
end

---@param outer lsp.Range
---@param inner lsp.Range
---@return boolean
function M.encloses(outer, inner)
  return not M.is_before(inner.start, outer.start) and not M.is_before(outer["end"], inner["end"])
end

--- The rows from `first` up to `last`, each with a line feed. A carriage return inside a row becomes a space, because it
--- would end a line for limn and not for Neovim.
---@param buffer integer
---@param first integer
---@param last integer
---@return string
function M.read(buffer, first, last)
  local lines = vim.api.nvim_buf_get_lines(buffer, first, last, true)
  table.insert(lines, "")
  local text = table.concat(lines, "\n")
  return text:find("\r", 1, true) and text:gsub("\r", " ") or text
end

---@param text string
---@param index integer
---@return boolean
local function continues_character(text, index)
  local byte = text:byte(index)
  return byte ~= nil and byte >= 0x80 and byte < 0xC0
end

--- The position after the first `count` bytes of a text that starts on `row`.
---@param text string
---@param count integer
---@param row integer
---@return lsp.Position
local function position_after(text, count, row)
  local line_start = 0
  local line_end = text:find("\n", 1, true)
  while line_end and line_end <= count do
    row = row + 1
    line_start = line_end
    line_end = text:find("\n", line_end + 1, true)
  end
  return M.position(row, count - line_start)
end

--- The smallest edit between two texts that start on `row`. With it, limn keeps the colours of the rest of the line.
---@param old string
---@param new string
---@param row integer
---@return limn.Edit
function M.difference(old, new, row)
  local shorter = math.min(#old, #new)
  local prefix = 0
  while prefix < shorter and old:byte(prefix + 1) == new:byte(prefix + 1) do
    prefix = prefix + 1
  end
  while prefix > 0 and (continues_character(old, prefix + 1) or continues_character(new, prefix + 1)) do
    prefix = prefix - 1
  end
  local suffix = 0
  while suffix < shorter - prefix and old:byte(#old - suffix) == new:byte(#new - suffix) do
    suffix = suffix + 1
  end
  while suffix > 0 and continues_character(old, #old - suffix + 1) do
    suffix = suffix - 1
  end
  return {
    range = { start = position_after(old, prefix, row), ["end"] = position_after(old, #old - suffix, row) },
    text = new:sub(prefix + 1, #new - suffix),
  }
end

---@class limn.Edit
---@field range lsp.Range?  With no range, the edit replaces the whole text.
---@field text string

return M
