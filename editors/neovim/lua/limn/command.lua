-- The command :Limn.

local buffers = require("limn.buffers")
local daemon = require("limn.daemon")

local M = {}

---@param is_on boolean
local function switch(is_on)
  vim.b.limn = is_on
  buffers.consider(vim.api.nvim_get_current_buf())
end

--- An action that shows what a module of `features` has to say about the current buffer.
---@param feature string
---@return fun()
local function showing(feature)
  return function()
    local document = buffers.document(vim.api.nvim_get_current_buf())
    if document then
      require("limn.features." .. feature).show(document)
    else
      vim.notify("limn: this buffer is not served. :checkhealth limn says why.", vim.log.levels.WARN)
    end
  end
end

---@type table<string, fun()>
local ACTIONS = {
  disable = function()
    switch(false)
  end,
  enable = function()
    switch(true)
  end,
  inspect = showing("inspector"),
  outline = showing("outline"),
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
