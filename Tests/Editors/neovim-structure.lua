-- Folding, selection ranges and document highlights, through Neovim's own functions.
vim.lsp.config("limn", { cmd = { "limn", "serve" } })
vim.lsp.enable("limn")
vim.fn.writefile({ "def f(size):", "    a = g('🦊', size)", "    return size", "", "x = 1" }, "sample.py")
vim.cmd("filetype on")
vim.cmd.edit("sample.py")

local function expect(what, wanted, observe)
  local found = vim.wait(60000, function() return vim.deep_equal(observe(), wanted) end, 10)
  assert(found, ("%s: %s, not %s"):format(what, vim.inspect(observe()), vim.inspect(wanted)))
end

expect("clients", 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)

vim.api.nvim_win_set_cursor(0, { 3, 12 })
vim.lsp.buf.document_highlight()
expect("uses", { { 0, 6 }, { 1, 18 }, { 2, 11 } }, function()
  local marks = vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace("nvim.lsp.references"), 0, -1, {})
  return vim.tbl_map(function(mark) return { mark[2], mark[3] } end, marks)
end)

vim.lsp.buf.selection_range(2, 60000)
expect("the selection", { "return size" }, function() return vim.fn.getregion(vim.fn.getpos("v"), vim.fn.getpos(".")) end)
vim.api.nvim_feedkeys(vim.keycode("<Esc>"), "nx", false)

vim.wo.foldmethod, vim.wo.foldexpr = "expr", "v:lua.vim.lsp.foldexpr()"
expect("fold levels", { 1, 1, 1, 0, 0 }, function() return vim.tbl_map(vim.fn.foldlevel, { 1, 2, 3, 4, 5 }) end)
io.stdout:write("ok\n")
