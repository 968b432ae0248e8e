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

---@return limn.Document?
local function current_document()
  return require("limn.buffers").document(vim.api.nvim_get_current_buf())
end

--- For 'indentexpr'.
---@return integer
function M.indentexpr()
  local document = current_document()
  return document and require("limn.features.indent").width(document, vim.v.lnum - 1) or -1
end

--- For 'foldexpr'.
---@return string|integer
function M.foldexpr()
  local document = current_document()
  return document and require("limn.features.folds").level(document, vim.v.lnum) or 0
end

--- For 'operatorfunc'.
function M.toggle_comment()
  local document = current_document()
  if document then
    require("limn.features.comments").toggle(document)
  end
end

--- The 'commentstring' for the cursor's position.
---@return string
function M.commentstring()
  local document = current_document()
  return document and require("limn.features.comments").commentstring(document) or vim.bo.commentstring
end

--- Selects the text object of a name such as "function.around".
---@param name string
function M.select(name)
  local document = current_document()
  if document then
    require("limn.features.text_objects").select(document, name)
  end
end

return M
