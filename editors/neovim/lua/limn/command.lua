-- The command :Limn.

local buffers = require("limn.buffers")
local daemon = require("limn.daemon")

local M = {}

---@param is_on boolean
local function switch(is_on)
  vim.b.limn = is_on
  buffers.consider(vim.api.nvim_get_current_buf())
end

---@type table<string, fun()>
local ACTIONS = {
  disable = function()
    switch(false)
  end,
  enable = function()
    switch(true)
  end,
  restart = daemon.restart,
}

---@param start string
---@return string[]
function M.complete(start)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, start)
  end, vim.tbl_keys(ACTIONS))
  table.sort(names)
  return names
end

---@param name string
function M.run(name)
  local action = ACTIONS[vim.trim(name)]
  if action then
    action()
  else
    local known = table.concat(M.complete(""), ", ")
    vim.notify(("limn: there is no action '%s'. The actions are %s."):format(name, known), vim.log.levels.ERROR)
  end
end

return M
