-- Types in a Neovim that has protocol/clients/neovim.lua, and checks its highlight groups and the viewports it sends.
-- nvim --clean --headless -l neovim-configured.lua ROOT
local lines = { "def scale(size):", "    return '🦊é' * size + 2" }
for _ = 1, 300 do table.insert(lines, "pass") end
vim.fn.writefile(lines, "sample.py")

-- The editor is a second Neovim, as one that runs a script neither redraws nor fires WinScrolled.
local editor = vim.fn.jobstart({ vim.v.progpath, "--clean", "--headless", "--embed", "-n" }, { rpc = true })
local function run(code, ...) return vim.rpcrequest(editor, "nvim_exec_lua", code, { ... }) end
local function type_keys(keys) vim.rpcrequest(editor, "nvim_input", keys) end

local function await(what, expected, observe)
  local found
  vim.wait(60000, function()
    found = observe()
    return found == expected
  end, 20)
  assert(found == expected, ("%s is '%s', not '%s'"):format(what, found, expected))
end

--- Waits until the last occurrence of `text` in a line is painted, from end to end, with a link to `group` alone.
local function expect(row, text, group)
  await(("line %d: %s"):format(row, text), group, function()
    return run([[
      local row, text = ...
      local before = vim.fn.getline(row):match("^(.*)" .. vim.pesc(text))
      if not before then return "absent" end
      local groups = {}
      for _, mark in ipairs(vim.inspect_pos(0, row - 1, #before).semantic_tokens) do
        local name = mark.opts.hl_group:gsub("%.python$", "")
        local exact = mark.col == #before and mark.end_col == #before + #text
        table.insert(groups, exact and (vim.api.nvim_get_hl(0, { name = name }).link or "unlinked") or "misplaced")
      end
      return table.concat(vim.list.unique(groups), "+")
    ]], row, text)
  end)
end

local function expect_viewport(ranges)
  await("the last viewport", ranges, function() return run("return vim.g.viewport or 'unsent'") end)
end

run([[
  dofile(... .. "/protocol/clients/neovim.lua")
  vim.api.nvim_create_autocmd("LspNotify", { callback = function(event)
    if event.data.method ~= "limn/viewport" then return end
    local function show(range) return range.start.line .. "-" .. range["end"].line end
    vim.g.viewport = vim.iter(event.data.params.ranges):map(show):join(" ")
  end })
  vim.cmd("set lines=24 | edit sample.py")
]], arg[1])
expect(2, "size", "@variable.parameter")
expect_viewport("0-22")

type_keys("2G$a.5 * len(size)<Esc>")
expect(2, "len", "@function.builtin")
expect(2, "2.5", "@number.float")
expect(2, "size", "@variable.parameter")
expect(2, "'🦊é'", "@string")

-- The links outlast a change of colour scheme.
type_keys("gg0f(lcwwidth<Esc>:colorscheme default<CR>")
expect(1, "width", "@variable.parameter")
expect(2, "size", "@variable")

type_keys("101Gzt")
expect_viewport("100-122")
type_keys("gg")
expect_viewport("0-22")
type_keys(":set lines=14<CR>")
expect_viewport("0-12")

vim.fn.jobstop(editor)
io.stdout:write("ok\n")
