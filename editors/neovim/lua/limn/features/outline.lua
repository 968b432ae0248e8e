-- The buffer's symbols, in the window's location list.

local config = require("limn.config")

local M = {}

---@param symbols lsp.DocumentSymbol[]
---@param depth integer
---@param buffer integer
---@param items vim.quickfix.entry[]
local function add_items(symbols, depth, buffer, items)
  for _, symbol in ipairs(symbols) do
    local start = symbol.selectionRange.start
    local kind = vim.lsp.protocol.SymbolKind[symbol.kind] --[[@as string]]
    local label = ("%s%s (%s)"):format(("  "):rep(depth), symbol.name, kind:lower())
    table.insert(items, { bufnr = buffer, lnum = start.line + 1, col = start.character + 1, text = label })
    add_items(symbol.children or {}, depth + 1, buffer, items)
  end
end

--- Opens the list at the last symbol that starts before the cursor.
---@param document limn.Document
function M.show(document)
  local symbols = document:ask_or_warn("textDocument/documentSymbol", {})
  if not symbols then
    return
  elseif #symbols == 0 then
    vim.notify("limn: the buffer has no symbols")
    return
  end
  local items = {}
  add_items(symbols, 0, document.buffer, items)
  local cursor_line = vim.fn.line(".")
  local passed = vim.tbl_filter(function(item)
    return item.lnum <= cursor_line
  end, items)
  vim.fn.setloclist(0, {}, " ", {
    title = "Outline",
    items = items,
    idx = math.max(1, #passed),
    -- The usual format repeats the file's name, and drops the indentation.
    quickfixtextfunc = function(span)
      return vim.tbl_map(function(item)
        return item.text
      end, vim.list_slice(items, span.start_idx, span.end_idx))
    end,
  })
  vim.cmd.lopen()
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  for key in pairs(config.keys("outline")) do
    overrides:map({ "n" }, key, function()
      M.show(document)
    end, { desc = "limn: show the outline" })
  end
end

return M
