-- The predicates that limn's queries use and Neovim lacks.

-- Neovim does not resolve locals, so no name is one.
vim.treesitter.query.add_predicate("is-not?", function()
  return true
end, { force = true })

---@param match table<integer, TSNode[]>
---@param predicate (string|integer)[] The name, the capture, and the node types.
---@return boolean
local function has_kind(match, _, _, predicate)
  return vim.iter(match[predicate[2]] or {}):all(function(node)
    return vim.list_contains({ unpack(predicate, 3) }, node:type())
  end)
end
vim.treesitter.query.add_predicate("kind-eq?", has_kind, { force = true })
