-- Starts limn's colours in every buffer, and defines :Limn. The rest of the plugin is loaded when it is first needed.

if vim.g.loaded_limn then
  return
end
vim.g.loaded_limn = true

if vim.fn.has("nvim-0.12") == 0 then
  vim.notify("limn: the plugin needs Neovim 0.12 or later", vim.log.levels.WARN)
  return
end

-- A buffer's language can change with its filetype or its name. A file with no filetype has only BufWinEnter, and an
-- unnamed buffer gets its name when it is written.
vim.api.nvim_create_autocmd({ "FileType", "BufWinEnter", "BufFilePost", "BufWritePost" }, {
  group = vim.api.nvim_create_augroup("limn", {}),
  callback = function(event)
    require("limn.buffers").consider(event.buf)
  end,
})

vim.api.nvim_create_user_command("Limn", function(call)
  require("limn.command").run(call.args)
end, {
  nargs = 1,
  bar = true,
  desc = "Inspect, outline, or control limn's colours",
  complete = function(start)
    return require("limn.command").complete(start)
  end,
})

-- A plugin manager may load this file after the first buffers.
if vim.v.vim_did_enter == 1 then
  require("limn.buffers").consider_all()
end
