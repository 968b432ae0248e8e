-- Says why the character under the cursor has its colour. `:Inspect` cannot, because limn's marks last for one frame.

local cursor = require("limn.cursor")
local layers = require("limn.layers")

local M = {}

---@param document limn.Document
function M.show(document)
  local answer = document:ask_or_warn("limn/explain", { position = cursor.position() })
  if not answer then
    return
  end
  local chunks = {}
  ---@param label string
  ---@param value string
  ---@param group string?
  local function add(label, value, group)
    table.insert(chunks, { (#chunks > 0 and "\n" or "") .. ("%-10s"):format(label), "Title" })
    table.insert(chunks, { value, group })
  end

  if answer.token then
    local id = layers.tokens.mark(answer.token.name, document.language.group_suffix).hl_group --[[@as integer]]
    local group = vim.fn.synIDattr(id, "name")
    add("token", ("%s, from the layer %s"):format(answer.token.name, answer.token.layer))
    add("group", ("%s, drawn as %s"):format(group, vim.fn.synIDattr(vim.fn.synIDtrans(id), "name")), group)
  else
    add("token", "none")
  end
  if #answer.trees == 0 then
    add("language", document.language.name)
  end
  for _, tree in ipairs(answer.trees) do
    add("language", tree.language)
    add("  pattern", tree.pattern or "none")
    add("  nodes", table.concat(tree.nodes, " > "))
  end
  vim.api.nvim_echo(chunks, true, {})
end

return M
