-- What Neovim spends on each key, in its own process and with no drawing: edit, reparse, query 60 lines.
-- nvim --clean --headless -l neovim.lua GRAMMAR.so NAME FILE QUERY SITES PAUSE
local grammar, language, file, highlights, sites, pause = unpack(arg)
vim.treesitter.language.add(language, { path = grammar })
vim.treesitter.query.set(language, "injections", "")
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "predicates.lua"))
local query = vim.treesitter.query.parse(language, table.concat(vim.fn.readfile(highlights), "\n"))
vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.fn.readfile(file))
local parser = vim.treesitter.get_parser(0, language)
parser:parse()

local times, captures = {}, 0
for site in io.lines(sites) do
  local row, column = unpack(vim.tbl_map(tonumber, vim.split(site, " ")))
  for _, edit in ipairs({ { column, "x" }, { column + 1, "" } }) do
    vim.uv.sleep(tonumber(pause))
    local began = vim.uv.hrtime()
    vim.api.nvim_buf_set_text(0, row, column, row, edit[1], { edit[2] })
    local root = parser:parse()[1]:root()
    for _ in query:iter_captures(root, 0, math.max(0, row - 30), row + 30) do
      captures = captures + 1
    end
    times[#times + 1] = (vim.uv.hrtime() - began) / 1e6
  end
end
assert(captures > 0, "the query captures nothing")
io.stdout:write(vim.json.encode(times), "\n")
