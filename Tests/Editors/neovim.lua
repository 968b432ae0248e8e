-- Opens a file in Neovim with its stock LSP client, types, and checks Neovim's own idea of the tokens.
-- nvim --clean --headless -l neovim.lua
vim.lsp.config("limn", { cmd = { "limn", "serve" } })
vim.lsp.enable("limn")

local refreshes = 0
local refresh = vim.lsp.handlers["workspace/semanticTokens/refresh"]
vim.lsp.handlers["workspace/semanticTokens/refresh"] = function(...)
  refreshes = refreshes + 1
  return refresh(...)
end

--- The types of the tokens that cover just the last occurrence of `text` in a line.
local function types_at(row, text)
  local before = assert(vim.fn.getline(row):match("^(.*)" .. vim.pesc(text)), text .. " is not in its line")
  local types = {}
  for _, token in ipairs(vim.lsp.semantic_tokens.get_at_pos(0, row - 1, #before) or {}) do
    types[token.start_col == #before and token.end_col == #before + #text and token.type or "misplaced"] = true
  end
  return table.concat(vim.fn.sort(vim.tbl_keys(types)), "+")
end

local function expect(row, text, type)
  local found = vim.wait(20000, function() return types_at(row, text) == type end, 10)
  assert(found, ("line %d: %s is '%s', not '%s'"):format(row, text, types_at(row, text), type))
end

local function type_keys(keys) vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false) end

local lines = {}
for number = 1, 3000 do
  vim.list_extend(lines, { ("def scale_%d(size):"):format(number), "    return size * 2", "" })
end
vim.fn.writefile(lines, "sample.py")
vim.cmd("filetype on")
vim.cmd.edit("sample.py")

expect(2, "size", "parameter")
expect(8999, "size", "parameter")

type_keys("ggjwwi'🦊é' + <Esc>")
expect(2, "'🦊é'", "string")
expect(2, "size", "parameter")
expect(2, "2", "number")

-- While the syntax worker is stopped, the answer is provisional, and only a refresh can correct it.
local daemon = vim.api.nvim_get_proc_children(vim.uv.os_getpid())[1]
local worker = vim.api.nvim_get_proc_children(daemon)[1]
local before = refreshes
vim.uv.kill(worker, "sigstop")
type_keys("ggO# first<Esc>j0f(lcwwidth<Esc>")
expect(1, "# first", "comment")
expect(3, "size", "parameter")
vim.uv.kill(worker, "sigcont")
expect(2, "width", "parameter")
-- A plain variable is left to Vim's syntax.
expect(3, "size", "")
expect(9000, "size", "parameter")
assert(refreshes > before, "the renamed parameter came without a refresh")
io.stdout:write("ok\n")
