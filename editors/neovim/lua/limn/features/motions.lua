-- Motions to the start of the next or the previous text object, such as `]f`.

local config = require("limn.config")
local cursor = require("limn.cursor")

local M = {}

--- Moves over `v:count1` objects, or over as many as there are.
---@param document limn.Document
---@param name string
---@param direction "forward"|"backward"
function M.jump(document, name, direction)
  local target
  for _ = 1, vim.v.count1 do
    local params = { position = target or cursor.position(), name = name, direction = direction }
    local object = document:ask_or_warn("limn/nextTextObject", params)
    if not object then
      break
    end
    target = object.range.start
  end
  if target then
    local is_normal = vim.fn.mode(true) == "n"
    vim.cmd("normal! m'")
    cursor.move(target)
    if is_normal then
      vim.cmd("normal! zv")
    end
  end
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  for group, direction in pairs({ next = "forward", previous = "backward" }) do
    for key, name in pairs(config.keys(group)) do
      overrides:map({ "n", "x", "o" }, key, function()
        M.jump(document, name, direction)
      end, { desc = ("limn: %s %s"):format(group, name) })
    end
  end
end

return M
