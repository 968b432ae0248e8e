-- Sticky context: the first lines of the symbols that the top of a window is in, once they have scrolled away.

local Banner = require("limn.features.context_banner")
local config = require("limn.config")
local text = require("limn.text")

local M = {}

--- The documents that have the feature on, by their buffers.
---@type table<integer, limn.Document>
local documents = {}
---@type table<integer, limn.Banner>
local banners = {}
--- For each window, what its latest requests were about. Answers to earlier ones are dropped.
---@type table<integer, table>
local subjects = {}
local is_update_due = false

--- The rows to show. Each covers a row of the window, so a row is shown if it is above the place that it takes.
---@param symbols lsp.DocumentSymbol[] The symbols around the first row that stays uncovered, the outermost first.
---@param top integer
---@param limit integer
---@return integer[]
local function header_rows(symbols, top, limit)
  local rows = {}
  for _, symbol in ipairs(symbols) do
    local row = symbol.selectionRange.start.line
    if row < top + #rows and row ~= rows[#rows] and #rows < limit then
      table.insert(rows, row)
    end
  end
  return rows
end

---@param window integer
local function hide(window)
  if banners[window] then
    banners[window]:close()
  end
  banners[window] = nil
end

--- Finds a window's context and shows it. It runs as a coroutine, and `ask` never returns if the answer is outdated.
---@param window integer
---@param document limn.Document
---@param subject { top: integer, limit: integer }
---@param ask fun(method: string, params: table): any
local function find_and_show(window, document, subject, ask)
  ---@param row integer
  ---@return integer[]
  local function headers_around(row)
    local line = vim.fn.getbufoneline(document.buffer, row + 1)
    local symbols = ask("limn/enclosingSymbols", { position = text.position(row, #line:match("^%s*")) })
    return header_rows(symbols, subject.top, subject.limit)
  end
  local rows = headers_around(subject.top)
  if #rows > 0 then
    rows = headers_around(subject.top + #rows)
  end
  if #rows == 0 then
    hide(window)
    return
  end

  local function show()
    local tokens = vim.tbl_map(function(row)
      return ask("limn/tokens", { range = text.rows(row, row + 1) }).tokens
    end, rows)
    banners[window] = banners[window] or Banner.new(window)
    banners[window]:show(document, rows, tokens)
  end
  show()
  -- limn pushes nothing about rows that are off the screen, and their first colours may be the lexer's.
  ask("limn/settle", {})
  show()
end

---@param window integer
local function update(window)
  local document = documents[vim.api.nvim_win_get_buf(window)]
  if not document or vim.api.nvim_win_get_config(window).relative ~= "" then
    subjects[window] = nil
    hide(window)
    return
  end
  local layout = vim.fn.getwininfo(window)[1]
  local subject = {
    top = layout.topline - 1,
    -- The context never covers the cursor.
    limit = math.min(config.options.context_lines, vim.api.nvim_win_call(window, vim.fn.winline) - 1),
    layout = { layout.bufnr, layout.width, layout.textoff, layout.leftcol, vim.b[layout.bufnr].changedtick },
  }
  if vim.deep_equal(subject, subjects[window]) then
    return
  end
  subjects[window] = subject

  local resume = coroutine.wrap(find_and_show)
  resume(window, document, subject, function(method, params)
    document:request(method, params, function(result)
      if subjects[window] == subject and vim.api.nvim_win_is_valid(window) then
        resume(result)
      end
    end)
    return coroutine.yield()
  end)
end

local function update_all()
  is_update_due = false
  for window in pairs(subjects) do
    if not vim.api.nvim_win_is_valid(window) then
      subjects[window] = nil
      hide(window)
    end
  end
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    -- Updating one window can close another, which is its banner.
    if vim.api.nvim_win_is_valid(window) then
      update(window)
    end
  end
end

local function update_soon()
  if not is_update_due then
    is_update_due = true
    vim.schedule(update_all)
  end
end

vim.api.nvim_create_autocmd(
  { "WinScrolled", "WinResized", "WinClosed", "BufEnter", "CursorMoved", "CursorMovedI", "TextChanged", "OptionSet" },
  { group = vim.api.nvim_create_augroup("limn.context", {}), callback = update_soon }
)

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  documents[document.buffer] = document
  overrides:on_undo("context", function()
    documents[document.buffer] = nil
    for _, window in ipairs(vim.fn.win_findbuf(document.buffer)) do
      subjects[window] = {}
    end
    update_soon()
  end)
  update_soon()
end

return M
