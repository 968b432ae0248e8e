-- A selection that grows through the syntax nodes around it, and shrinks back.

local config = require("limn.config")
local cursor = require("limn.cursor")
local text = require("limn.text")

local M = {}

--- Where the present selection began to grow, so that it shrinks back the way that it came.
---@type { version: integer, position: lsp.Position, selection: lsp.Range }?
local origin

--- The trimmed ranges around a position, from the innermost outwards.
---@param document limn.Document
---@param position lsp.Position
---@return lsp.Range[]
local function ranges_around(document, position)
  local link = (document:ask_or_warn("textDocument/selectionRange", { positions = { position } }) or {})[1]
  local ranges = {}
  while link do
    local range = cursor.trimmed(link.range)
    if range and not vim.deep_equal(range, ranges[#ranges]) then
      table.insert(ranges, range)
    end
    link = link.parent
  end
  return ranges
end

--- Moves the selection `v:count1` nodes outwards or inwards, or as far as it can go.
---@param document limn.Document
---@param action "grow"|"shrink"
function M.change(document, action)
  local selection = cursor.selection()
  local position = selection and selection.start or cursor.position_in_text()
  if origin and document:is_at(origin.version) and vim.deep_equal(origin.selection, selection) then
    position = origin.position
  end
  local ranges = vim.tbl_filter(function(range)
    if not selection then
      return true
    end
    local is_beyond = action == "grow" and text.encloses(range, selection)
    local is_within = action == "shrink" and text.encloses(selection, range)
    return is_beyond ~= is_within and not vim.deep_equal(range, selection)
  end, ranges_around(document, position))

  local steps = math.min(vim.v.count1, #ranges)
  local range = ranges[selection and action == "shrink" and #ranges + 1 - steps or steps]
  if range then
    origin = { version = document.version, position = position, selection = range }
    cursor.select(range, false)
  end
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  for key, action in pairs(config.keys("selection")) do
    overrides:map({ "x", "o" }, key, function()
      M.change(document, action)
    end, { desc = ("limn: %s the selection"):format(action) })
  end
end

return M
