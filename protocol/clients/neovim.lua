-- limn in Neovim 0.12. Copy this file to ~/.config/nvim/plugin/limn.lua.

--- Tells limn which lines of a buffer are on screen, so that it colours those first.
local function report_viewport(client, buffer)
  local ranges = {}
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    table.insert(ranges, {
      start = { line = vim.fn.line("w0", window) - 1, character = 0 },
      ["end"] = { line = vim.fn.line("w$", window), character = 0 },
    })
  end
  client:notify("limn/viewport", { textDocument = { uri = vim.uri_from_bufnr(buffer) }, ranges = ranges })
end

vim.lsp.config("limn", {
  cmd = { "limn", "serve" },
  init_options = { legend = "names" },
  -- limn's names are those of Neovim's tree-sitter groups, which colour schemes already style.
  on_init = function(client)
    for _, name in ipairs(client.server_capabilities.semanticTokensProvider.legend.tokenTypes) do
      vim.api.nvim_set_hl(0, "@lsp.type." .. name, { link = "@" .. name, default = true })
    end
  end,
  on_attach = report_viewport,
})
vim.lsp.enable("limn")

-- One event can stand for several windows.
vim.api.nvim_create_autocmd({ "WinScrolled", "WinResized", "BufWinEnter" }, {
  group = vim.api.nvim_create_augroup("limn", {}),
  callback = function()
    for _, buffer in ipairs(vim.list.unique(vim.fn.tabpagebuflist())) do
      for _, client in ipairs(vim.lsp.get_clients({ name = "limn", bufnr = buffer })) do
        report_viewport(client, buffer)
      end
    end
  end,
})
