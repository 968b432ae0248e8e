-- The cursor and the Visual selection of the current window, as limn's positions and ranges.

local text = require("limn.text")

local M = {}

local BLOCKWISE = vim.keycode("<C-v>")

---@param row integer
---@return string
local function line_at(row)
  return vim.fn.getline(row + 1)
end

--- The column of a row's first character that is not white space, or else of its end.
---@param row integer
---@return integer
local function indentation_end(row)
  return #line_at(row):match("^%s*")
end

---@param position lsp.Position
---@return lsp.Position
local function after_character(position)
  local rest = line_at(position.line):sub(position.character + 1)
  return text.position(position.line, position.character + math.max(0, vim.fn.byteidx(rest, 1)))
end

---@param position lsp.Position
---@return string
function M.byte_at(position)
  return line_at(position.line):sub(position.character + 1, position.character + 1)
end

---@return lsp.Position
function M.position()
  return text.position(vim.fn.line(".") - 1, vim.fn.col(".") - 1)
end

--- The cursor's position, or the start of the row's text if the cursor is in the indentation.
---@return lsp.Position
function M.position_in_text()
  local position = M.position()
  return text.position(position.line, math.max(position.character, indentation_end(position.line)))
end

---@param position lsp.Position
function M.move(position)
  vim.api.nvim_win_set_cursor(0, { position.line + 1, position.character })
end

--- A range without the white space and line ends at its two ends. It is nil if nothing else is in it.
---@param range lsp.Range
---@return lsp.Range?
function M.trimmed(range)
  ---@param row integer
  ---@param pattern string A pattern that captures a position.
  ---@return lsp.Position?
  local function find_in_row(row, pattern)
    local from = row == range.start.line and range.start.character or 0
    local index = line_at(row):sub(from + 1, row == range["end"].line and range["end"].character or -1):match(pattern)
    return index and text.position(row, from + index - 1)
  end
  local start
  for row = range.start.line, range["end"].line do
    start = find_in_row(row, "()%S")
    if start then
      break
    end
  end
  for row = range["end"].line, range.start.line, -1 do
    local finish = find_in_row(row, "^.*%S()")
    if finish then
      return { start = start, ["end"] = finish }
    end
  end
  return nil
end

--- Whether the rows of a trimmed range have no other text.
---@param range lsp.Range
---@return boolean
function M.fills_rows(range)
  return vim.deep_equal(M.trimmed(text.rows(range.start.line, range["end"].line + 1)), range)
end

---@return boolean
local function is_visual()
  return vim.list_contains({ "v", "V", BLOCKWISE }, vim.fn.mode())
end

--- The Visual selection, trimmed. It is nil in other modes, and if only white space is selected.
---@return lsp.Range?
function M.selection()
  if not is_visual() then
    return nil
  end
  local anchor = text.position(vim.fn.line("v") - 1, vim.fn.col("v") - 1)
  local is_forward = text.is_before(anchor, M.position())
  local first = is_forward and anchor or M.position()
  local last = is_forward and M.position() or anchor
  if vim.fn.mode() == "V" then
    return M.trimmed(text.rows(first.line, last.line + 1))
  end
  return M.trimmed({ start = first, ["end"] = vim.o.selection == "exclusive" and last or after_character(last) })
end

--- Whether the user has selected more than the character on which Visual mode began.
---@return boolean
function M.has_extended_selection()
  return vim.fn.mode() == "V" or (is_visual() and not vim.deep_equal(vim.fn.getpos("v"), vim.fn.getpos(".")))
end

--- Selects a range that does not end with a line end. A pending operator then acts on it.
---@param range lsp.Range
---@param is_linewise boolean
function M.select(range, is_linewise)
  if is_visual() then
    vim.cmd.normal({ vim.keycode("<Esc>"), bang = true })
  end
  M.move(range.start)
  vim.cmd.normal({ is_linewise and "V" or "v", bang = true })
  local finish = range["end"]
  if vim.o.selection ~= "exclusive" then
    finish =
      text.position(finish.line, finish.character - 1 + vim.str_utf_start(line_at(finish.line), finish.character))
  end
  M.move(finish)
end

return M
