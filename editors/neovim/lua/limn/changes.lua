-- The rows of a buffer that have changed since limn last heard of it.
--
-- Only row numbers are noted while Neovim edits, because the buffer can be half changed then. The text is read when it
-- is sent. So a macro or a `:global` makes one message, and a hidden buffer makes none.

--- Each edit shifts every region, so past this count they are joined into one.
local REGION_LIMIT = 64

--- The rows from `first` up to `last` in the present text. They stand for `last - first - growth` rows of limn's copy.
---@class limn.Region
---@field first integer
---@field last integer
---@field growth integer

local M = {}

---@param regions limn.Region[]
---@return integer
function M.growth(regions)
  local growth = 0
  for _, region in ipairs(regions) do
    growth = growth + region.growth
  end
  return growth
end

--- Returns the regions after one more edit, which replaced the rows from `first` up to `old_last`.
---@param regions limn.Region[] They are sorted, and do not touch.
---@param first integer
---@param old_last integer
---@param new_last integer
---@return limn.Region[]
function M.with_edit(regions, first, old_last, new_last)
  local shift = new_last - old_last
  local edited = { first = first, last = new_last, growth = shift }
  local before = {}
  local after = {}
  for _, region in ipairs(regions) do
    if region.last < first then
      table.insert(before, region)
    elseif region.first > old_last then
      table.insert(after, { first = region.first + shift, last = region.last + shift, growth = region.growth })
    else
      edited.first = math.min(edited.first, region.first)
      edited.last = math.max(edited.last, region.last + shift)
      edited.growth = edited.growth + region.growth
    end
  end
  table.insert(before, edited)
  local all = vim.list_extend(before, after)
  if #all > REGION_LIMIT then
    return { { first = all[1].first, last = all[#all].last, growth = M.growth(all) } }
  end
  return all
end

return M
