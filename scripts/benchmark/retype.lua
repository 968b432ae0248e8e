-- How many distant lines each key recolours with Neovim's tree-sitter. A count stops once it is over `plan.many`.
-- nvim --clean --headless -l retype.lua GRAMMAR.so NAME FILE QUERY PLAN
--
-- To query the whole file for each key would take too long. So an edit marks as stale the rows whose captures it may
-- have changed, and only stale rows are painted again. Rows count from 0, and no edit adds or removes one.

---@class Step One edit within a row, in bytes.
---@field row integer
---@field start integer
---@field stop integer
---@field text string
---@field counted boolean

---@class Plan
---@field near integer Rows this close to the edit are not distant.
---@field many integer The exact count does not matter beyond this.
---@field steps Step[]

---@class Snapshot A tree, with the text that its predicates read.
---@field root TSNode
---@field text string

-- Stale rows are painted about a screen at a time, so that a count can stop early.
local CHUNK_ROWS = 50
local COLOURLESS = { spell = true, nospell = true, conceal = true, lexer = true }

local grammar, language, file, highlights, plan_file = unpack(arg)
vim.treesitter.language.add(language, { path = grammar })
vim.treesitter.query.set(language, "injections", "")
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "predicates.lua"))
local query = vim.treesitter.query.parse(language, table.concat(vim.fn.readfile(highlights), "\n"))
---@type Plan
local plan = vim.json.decode(table.concat(vim.fn.readfile(plan_file)))
---@type string[]
local lines = vim.fn.readfile(file)
vim.api.nvim_buf_set_lines(0, 0, -1, false, lines)
local parser = vim.treesitter.get_parser(0, language)

---@return Snapshot
local function parse()
  return { root = parser:parse()[1]:copy():root(), text = table.concat(lines, "\n") .. "\n" }
end

--- As on Neovim's screen, the higher priority wins, and then the later capture.
---@param snapshot Snapshot
---@param first integer
---@param last integer
---@return table<integer, string> colours For each row, the winning capture of each byte.
local function paint(snapshot, first, last)
  ---@type table<integer, integer[]>
  local winners = {}
  ---@type table<integer, number[]>
  local priorities = {}
  for row = first, last do
    winners[row] = {}
    priorities[row] = {}
    for column = 1, #lines[row + 1] do
      winners[row][column] = 0
      priorities[row][column] = 0
    end
  end
  for id, node, metadata in query:iter_captures(snapshot.root, snapshot.text, first, last + 1) do
    local name = query.captures[id]
    if not COLOURLESS[name] and name:sub(1, 1) ~= "_" then
      local given = metadata.priority or (metadata[id] and metadata[id].priority)
      local priority = tonumber(given) or vim.hl.priorities.treesitter
      local top, left, bottom, right = node:range()
      for row = math.max(top, first), math.min(bottom, last) do
        local from = row == top and left + 1 or 1
        local to = math.min(row == bottom and right or math.huge, #winners[row])
        for column = from, to do
          if priority >= priorities[row][column] then
            winners[row][column] = name == "none" and 0 or id
            priorities[row][column] = priority
          end
        end
      end
    end
  end
  local colours = {}
  for row = first, last do
    colours[row] = table.concat(winners[row], " ")
  end
  return colours
end

--- The captures that reach outside a span of rows, from the matches that touch the span's first or last row.
---@param snapshot Snapshot
---@param first integer
---@param last integer
---@return table<string, integer[]> rows Each capture's first and last row, under a key that is equal in equal trees.
local function reaching_out(snapshot, first, last)
  local found = {}
  for _, edge in ipairs(first == last and { first } or { first, last }) do
    for pattern, match in query:iter_matches(snapshot.root, snapshot.text, edge, edge + 1) do
      for id, nodes in pairs(match) do
        for _, node in ipairs(nodes) do
          local top, left, bottom, right = node:range()
          if top < first or bottom > last then
            found[table.concat({ pattern, id, top, left, bottom, right }, " ")] = { top, bottom }
          end
        end
      end
    end
  end
  return found
end

local current = parse()
local intact = paint(current, 0, #lines - 1)
assert(table.concat(intact):find("[1-9]"), "the query captures nothing")
---@type table<integer, boolean> The rows that must be painted before they are compared.
local stale = {}
---@type table<integer, boolean> The rows that differed from the intact file when they were last painted.
local differs = {}
---@type Range6[]
local changed_ranges = {}
parser:register_cbs({
  on_changedtree = function(ranges)
    vim.list_extend(changed_ranges, ranges)
  end,
})

---@param first integer
---@param last integer
local function mark_stale(first, last)
  for row = first, math.min(last, #lines - 1) do
    stale[row] = true
  end
end

---@param these table<string, integer[]>
---@param others table<string, integer[]>
local function mark_unshared(these, others)
  for key, rows in pairs(these) do
    if not others[key] then
      mark_stale(rows[1], rows[2])
    end
  end
end

---@param step Step
local function apply(step)
  local previous = current
  changed_ranges = {}
  vim.api.nvim_buf_set_text(0, step.row, step.start, step.row, step.stop, { step.text })
  lines[step.row + 1] = vim.api.nvim_buf_get_lines(0, step.row, step.row + 1, true)[1]
  current = parse()

  local first = step.row
  local last = step.row
  for _, range in ipairs(changed_ranges) do
    first = math.min(first, range[1])
    last = math.max(last, range[4])
  end
  mark_stale(first, last)
  -- A pattern can capture a node whose own structure is unchanged, on account of a sibling that did change.
  local before = reaching_out(previous, first, last)
  local after = reaching_out(current, first, last)
  mark_unshared(before, after)
  mark_unshared(after, before)
end

---@param edited integer
---@return integer
local function count_disturbed(edited)
  local count = 0
  for row = 0, #lines - 1 do
    if math.abs(row - edited) > plan.near then
      if stale[row] then
        local last = row
        while stale[last + 1] and last + 1 < row + CHUNK_ROWS do
          last = last + 1
        end
        for painted, colours in pairs(paint(current, row, last)) do
          differs[painted] = colours ~= intact[painted]
          stale[painted] = false
        end
      end
      count = count + (differs[row] and 1 or 0)
      if count > plan.many then
        break
      end
    end
  end
  return count
end

local counts = {}
for _, step in ipairs(plan.steps) do
  apply(step)
  if step.counted then
    counts[#counts + 1] = count_disturbed(step.row)
  end
end
io.stdout:write(vim.json.encode(counts), "\n")
