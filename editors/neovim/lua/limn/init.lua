-- limn for Neovim. Colours need no call of anything here. `:help limn` describes the options and the functions.
--
-- `buffers` decides which buffers limn serves. Each has a `Document`, which keeps limn's copy of the text up to date,
-- and a `View` with the spans of the rows on the screen. At the start of a frame, `painter` has each `Viewport` fill its
-- view, and then paints from that. All of them talk through the one `Connection` that `daemon` keeps alive. Each module
-- in `features` adds one service, and changes a buffer only through its `Overrides`.

local config = require("limn.config")

local M = {}

--- Sets the options, and applies them to the buffers that are open. Options that are not given get their defaults.
---@param options table?
function M.setup(options)
  local before = config.options
  config.set(options or {})
  -- Until the first buffer has been considered, there is nothing to change.
  if package.loaded["limn.buffers"] then
    local after = config.options
    if not vim.deep_equal({ before.command, before.settings }, { after.command, after.settings }) then
      require("limn.daemon").restart()
    end
    require("limn.buffers").apply_options()
  end
end

return M
