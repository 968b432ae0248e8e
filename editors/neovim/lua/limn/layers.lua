-- What is painted over the text. Each layer is one request of limn's, which gives items with ranges.

--- Bracket colours lie over the tokens, and under a language server's.
local BRACKET_PRIORITY = vim.hl.priorities.treesitter + 10

---@class limn.Item
---@field range lsp.Range
---@field name string?
---@field depth integer?
---@field kind string?

---@class limn.Layer
---@field method string
---@field items fun(result: any): limn.Item[]
---@field name fun(item: limn.Item): string? The name of the item's spans, or nil to leave it out.
---@field mark fun(name: string, suffix: string): vim.api.keyset.set_extmark
---@field is_pushed boolean Whether limn says where the layer changes. Otherwise any change can affect any row.
---@field is_awaited boolean Whether a frame waits for it. A layer that needs the tree would keep the frame too long.

local M = {}

--- The groups that nested brackets go through.
M.BRACKET_GROUPS = { "LimnBracket1", "LimnBracket2", "LimnBracket3", "LimnBracket4", "LimnBracket5" }

---@param result any
---@return any
local function whole(result)
  return result
end

---@type limn.Layer
M.tokens = {
  method = "limn/tokens",
  is_pushed = true,
  is_awaited = true,
  items = function(result)
    return result.tokens
  end,
  name = function(token)
    return token.name
  end,
  mark = function(name, suffix)
    -- Neovim falls back from `@keyword.return.python` to `@keyword.return`, and then to `@keyword`.
    local group = ("@" .. name .. suffix):gsub("[^%w_.@-]", "_")
    return { hl_group = vim.api.nvim_get_hl_id_by_name(group), priority = vim.hl.priorities.treesitter }
  end,
}

---@type limn.Layer
M.brackets = {
  method = "limn/brackets",
  is_pushed = false,
  is_awaited = true,
  items = whole,
  name = function(bracket)
    return M.BRACKET_GROUPS[bracket.depth % #M.BRACKET_GROUPS + 1]
  end,
  mark = function(name)
    return { hl_group = vim.api.nvim_get_hl_id_by_name(name), priority = BRACKET_PRIORITY }
  end,
}

---@type limn.Layer
M.prose = {
  method = "limn/spellingRanges",
  is_pushed = false,
  is_awaited = false,
  items = whole,
  name = function(range)
    -- Most strings hold keys, paths or formats, and not sentences.
    return range.kind ~= "string" and "prose" or nil
  end,
  mark = function()
    return { spell = true, priority = vim.hl.priorities.treesitter }
  end,
}

return M
