-- 'indentexpr'.
--
-- The `=` operator asks for one row after another, and changes each before it asks for the next. If limn heard of each
-- change, it would parse the text again for each row, and a half-indented Python block would even change its meaning.
-- So a run of rows is answered from the text as it was before the first.

local text = require("limn.text")

--- An answer to Vim that leaves a row as it is.
local KEEP = -1
--- A run's first request covers this many rows, and each further one twice as many as the last.
local FIRST_REQUEST_ROWS = 32

---@class limn.IndentRun
---@field key table What must stay the same during the run.
---@field first integer
---@field row integer The row that was answered last.
---@field widths integer[] The width for each row from `first` on.

local M = {}

---@type limn.IndentRun?
local run

--- Vim changes `b:changedtick` only when the operator is done.
---@param document limn.Document
---@return table
local function run_key(document)
  return { document.version, vim.b.changedtick, vim.fn.shiftwidth() }
end

--- Whether `row` is the next that the operator would ask for. It does not ask for empty rows.
---@param document limn.Document
---@param row integer
---@return boolean
local function continues_run(document, row)
  if not run or not vim.deep_equal(run.key, run_key(document)) or row <= run.row then
    return false
  end
  local last_width = run.widths[run.row - run.first + 1]
  local was_applied = last_width == KEEP or last_width == vim.fn.indent(run.row + 1)
  return was_applied and vim.fn.nextnonblank(run.row + 2) > row
end

---@param document limn.Document
---@param first integer
---@param count integer
---@return integer[]
local function request_widths(document, first, count)
  local lines = document:ask_about_copy("limn/indentation", {
    range = text.rows(first, first + count - 1),
    -- Vim turns a width into tabs or spaces itself.
    options = { tabSize = vim.fn.shiftwidth(), insertSpaces = true },
  })
  return vim.tbl_map(function(line)
    return line.indent and #line.indent or KEEP
  end, lines or {})
end

---@param document limn.Document
---@param row integer
---@return integer
function M.width(document, row)
  if not run or not continues_run(document, row) then
    document:sync()
    local is_typing = vim.fn.mode():find("^[iR]") or not vim.fn.getline(row + 1):find("%S")
    local widths = request_widths(document, row, is_typing and 1 or FIRST_REQUEST_ROWS)
    run = { key = run_key(document), first = row, row = row, widths = widths }
  elseif row >= run.first + #run.widths then
    run.widths = request_widths(document, run.first, math.max(FIRST_REQUEST_ROWS, 2 * (row - run.first + 1)))
  end
  run.row = row
  return run.widths[row - run.first + 1] or KEEP
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  local options = vim.bo[document.buffer]
  -- With no tree, limn goes by brackets alone, and Vim's rules for the filetype know more.
  if document.language.has_tree or not (options.indentexpr ~= "" or options.cindent or options.lisp) then
    overrides:set_option("indentexpr", "v:lua.require'limn'.indentexpr()")
  end
end

return M
