-- Which rows of which buffers the screen shows.

local M = {}

--- The rows of the current window that are drawn, which leaves out all but the first row of a closed fold.
---@param first integer
---@param last integer
---@return limn.Rows[]
local function rows_outside_folds(first, last)
  local stretches = {}
  local row = first
  while row < last do
    table.insert(stretches, { first = row, last = row + 1 })
    row = math.max(row + 1, vim.fn.foldclosedend(row + 1))
  end
  return stretches
end

--- The rows that a window shows, and perhaps a few more.
---@param window integer
---@param buffer integer
---@return limn.Rows[]
function M.visible_rows(window, buffer)
  local height = vim.api.nvim_win_get_height(window)
  local first = vim.fn.line("w0", window) - 1
  -- The row after the last whole one can be partly visible.
  local last = math.max(first + height, vim.fn.line("w$", window)) + 1
  last = math.min(last, vim.api.nvim_buf_line_count(buffer))
  if last - first <= 2 * height then
    return { { first = first, last = last } }
  end
  return vim.api.nvim_win_call(window, function()
    return rows_outside_folds(first, last)
  end)
end

--- The windows of the current tab page, by their buffers.
---@return table<integer, integer[]>
function M.by_buffer()
  local windows = {}
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local buffer = vim.api.nvim_win_get_buf(window)
    windows[buffer] = windows[buffer] or {}
    table.insert(windows[buffer], window)
  end
  return windows
end

return M
