-- 'foldexpr'. The levels move with each edit at once, and are requested again after a pause.

--- The pause after an edit before limn is asked for the whole buffer's folds.
local PAUSE_MILLISECONDS = 150
--- Opening a buffer waits this long for its folds, so that the text does not jump when they come.
local FIRST_PATIENCE_MILLISECONDS = 200
local FOLDEXPR = "v:lua.require'limn'.foldexpr()"

---@class limn.Folds
---@field levels integer[] The fold level of each line. It is negative where a fold starts.
---@field has_moved boolean Whether lines were added or removed since Vim last read all levels.
---@field edit_count integer

local M = {}

--- The folds of each document. An entry goes when its document does.
---@type table<limn.Document, limn.Folds>
local folds_of = setmetatable({}, { __mode = "k" })

---@param ranges lsp.FoldingRange[]
---@param line_count integer
---@return integer[]
local function levels_of(ranges, line_count)
  local starts = {}
  local ends = {}
  for _, range in ipairs(ranges) do
    starts[range.startLine + 1] = (starts[range.startLine + 1] or 0) + 1
    ends[range.endLine + 1] = (ends[range.endLine + 1] or 0) + 1
  end
  local levels = {}
  local level = 0
  for line = 1, line_count do
    level = level + (starts[line] or 0)
    levels[line] = starts[line] and -level or level
    level = level - (ends[line] or 0)
  end
  return levels
end

--- Adds or removes levels after the line `kept`. New lines join the fold of that line.
---@param levels integer[]
---@param kept integer
---@param growth integer
local function resize(levels, kept, growth)
  local count = #levels
  if growth > 0 then
    for line = count, kept + 1, -1 do
      levels[line + growth] = levels[line]
    end
    for line = kept + 1, kept + growth do
      levels[line] = math.abs(levels[kept] or 0)
    end
  else
    for line = kept + 1, count do
      levels[line] = levels[line - growth]
    end
  end
end

--- Has Vim read all levels again. Folds stay open or closed, and no new one hides the cursor.
---@param window integer
local function reread(window)
  vim.api.nvim_win_call(window, function()
    local was_visible = vim.fn.foldclosed(".") == -1
    vim.cmd("setlocal foldmethod=expr")
    if was_visible and vim.fn.foldclosed(".") ~= -1 then
      vim.cmd("normal! zv")
    end
  end)
end

---@param document limn.Document
---@param folds limn.Folds
local function refresh(document, folds)
  document:request("textDocument/foldingRange", {}, function(ranges)
    local levels = levels_of(ranges, vim.api.nvim_buf_line_count(document.buffer))
    if not folds.has_moved and vim.deep_equal(levels, folds.levels) then
      return
    end
    folds.levels = levels
    folds.has_moved = false
    for _, window in ipairs(vim.fn.win_findbuf(document.buffer)) do
      if vim.wo[window].foldmethod == "expr" then
        reread(window)
      end
    end
  end)
end

--- Refreshes the folds once edits have paused outside Insert mode, where half-typed code would make them jump.
---@param document limn.Document
---@param folds limn.Folds
local function refresh_after_pause(document, folds)
  local edit_count = folds.edit_count
  vim.defer_fn(function()
    if folds.edit_count ~= edit_count or vim.fn.mode():find("^[iRc]") then
      return refresh_after_pause(document, folds)
    end
    folds.edit_count = 0
    refresh(document, folds)
  end, PAUSE_MILLISECONDS)
end

---@param document limn.Document
---@return limn.Folds
local function start_following(document)
  local ranges = document:ask("textDocument/foldingRange", {}, FIRST_PATIENCE_MILLISECONDS)
  local levels = levels_of(ranges or {}, vim.api.nvim_buf_line_count(document.buffer))
  local folds = { levels = levels, has_moved = false, edit_count = 0 }
  if not ranges then
    refresh(document, folds)
  end
  document:listen(function(_, old_last, new_last)
    if new_last ~= old_last then
      resize(folds.levels, math.min(old_last, new_last, #folds.levels), new_last - old_last)
      folds.has_moved = true
    end
    folds.edit_count = folds.edit_count + 1
    if folds.edit_count == 1 then
      refresh_after_pause(document, folds)
    end
  end)
  return folds
end

---@param document limn.Document
---@param line integer
---@return string|integer
function M.level(document, line)
  folds_of[document] = folds_of[document] or start_following(document)
  local level = folds_of[document].levels[line] or 0
  return level < 0 and ">" .. -level or level
end

--- A window that folds by another method, such as by markers or a diff, keeps it.
---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  for _, window in ipairs(vim.fn.win_findbuf(document.buffer)) do
    if vim.list_contains({ "manual", "expr" }, vim.wo[window].foldmethod) then
      overrides:set_option("foldexpr", FOLDEXPR, window)
      overrides:set_option("foldmethod", "expr", window)
    end
  end
end

return M
