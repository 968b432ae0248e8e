-- The colours of nested brackets. The brackets themselves are a layer, which `viewport` requests.

local layers = require("limn.layers")

--- For each 'background', a true colour and a terminal colour for each depth. No groups of a colour scheme would do,
--- since many schemes make those alike, or too pale for a thin bracket.
local PALETTES = {
  dark = { { "#e5c55a", 179 }, { "#d78fe0", 176 }, { "#5fb8f0", 75 }, { "#f09868", 209 }, { "#6fd0a0", 79 } },
  light = { { "#8a6500", 94 }, { "#a020b0", 127 }, { "#0860c8", 26 }, { "#c04010", 166 }, { "#087848", 29 } },
}

local M = {}

--- The groups that users set link to groups of the plugin's own, which can follow 'background' without overruling them.
local function define_groups()
  for index, group in ipairs(layers.BRACKET_GROUPS) do
    local colours = PALETTES[vim.o.background][index]
    vim.api.nvim_set_hl(0, group .. "Default", { fg = colours[1], ctermfg = colours[2] })
    vim.api.nvim_set_hl(0, group, { link = group .. "Default", default = true })
  end
end

local is_defined = false

function M.enable()
  if is_defined then
    return
  end
  is_defined = true
  local events = vim.api.nvim_create_augroup("limn.rainbow", {})
  vim.api.nvim_create_autocmd({ "ColorScheme", "VimEnter" }, { group = events, callback = define_groups })
  vim.api.nvim_create_autocmd("OptionSet", { group = events, pattern = "background", callback = define_groups })
  define_groups()
end

return M
