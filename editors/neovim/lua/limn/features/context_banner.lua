-- The floating window that shows the sticky context over the top of another window.

local layers = require("limn.layers")
local spans = require("limn.spans")

--- The banner lies under completion menus and other floating windows, whose default is 50.
local Z_INDEX = 20

local namespace = vim.api.nvim_create_namespace("limn.context")
vim.api.nvim_set_hl(0, "LimnContext", { link = "CursorLine", default = true })

---@class limn.Banner
---@field private parent integer
---@field private window integer?
local Banner = {}
Banner.__index = Banner

---@param parent integer
---@return limn.Banner
function Banner.new(parent)
  return setmetatable({ parent = parent }, Banner)
end

function Banner:close()
  if self.window and vim.api.nvim_win_is_valid(self.window) then
    vim.api.nvim_win_close(self.window, true)
  end
  self.window = nil
end

--- Shows some rows of a document, in line with the text under them.
---@param document limn.Document
---@param rows integer[]
---@param tokens limn.Item[][] The tokens of each row.
function Banner:show(document, rows, tokens)
  local layout = vim.fn.getwininfo(self.parent)[1]
  local window = self:place(layout.width, #rows)
  local buffer = vim.api.nvim_win_get_buf(window)
  vim.bo[buffer].tabstop = vim.bo[document.buffer].tabstop
  local lines = vim.tbl_map(function(row)
    return vim.api.nvim_buf_get_lines(document.buffer, row, row + 1, true)[1]
  end, rows)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)

  for index, row in ipairs(rows) do
    for _, token in ipairs(tokens[index]) do
      local from, to = spans.columns(token.range, row)
      local mark = layers.tokens.mark(token.name, document.language.group_suffix)
      mark.end_col = math.min(to, #lines[index])
      vim.api.nvim_buf_set_extmark(buffer, namespace, index - 1, from, mark)
    end
  end

  -- The banner's gutter is as wide as its parent's, and has the rows' own numbers.
  local has_numbers = vim.wo[self.parent].number or vim.wo[self.parent].relativenumber
  vim.w[window].limn_gutter = vim.tbl_map(function(row)
    return has_numbers and tostring(row + 1) or ""
  end, rows)
  local gutter = ("%%#LineNr#%%%d(%%{get(w:limn_gutter, v:lnum - 1, '')}%%) "):format(layout.textoff - 1)
  vim.wo[window][0].statuscolumn = layout.textoff > 0 and gutter or ""
  vim.api.nvim_win_call(window, function()
    vim.fn.winrestview({ topline = 1, leftcol = layout.leftcol })
  end)
end

--- Opens the floating window or resizes it.
---@private
---@param width integer
---@param height integer
---@return integer window
function Banner:place(width, height)
  ---@type vim.api.keyset.win_config
  local place = { relative = "win", win = self.parent, row = 0, col = 0, width = width, height = height }
  if self.window and vim.api.nvim_win_is_valid(self.window) then
    vim.api.nvim_win_set_config(self.window, place)
    return self.window
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].undolevels = -1
  local look = { style = "minimal", border = "none", focusable = false, zindex = Z_INDEX, noautocmd = true }
  local window = vim.api.nvim_open_win(buffer, false, vim.tbl_extend("error", place, look))
  vim.wo[window][0].wrap = false
  vim.wo[window][0].foldenable = false
  vim.wo[window][0].winhighlight = "NormalFloat:LimnContext"
  self.window = window
  return window
end

return Banner
