-- Text objects, such as `af` for a function.

local config = require("limn.config")
local cursor = require("limn.cursor")
local text = require("limn.text")

--- These kinds of object are taken as whole lines where nothing else is on their lines.
local LINEWISE_KINDS = { "function", "class", "block", "comment" }

local M = {}

--- The trimmed ranges of the objects of one name, the outer before the inner.
---@param objects limn.Item[]
---@param name string
---@return lsp.Range[]
local function named(objects, name)
  local ranges = {}
  for _, object in ipairs(objects) do
    ranges[#ranges + 1] = object.name == name and cursor.trimmed(object.range) or nil
  end
  return ranges
end

--- Fits an object to Vim's habits. An inner object leaves out the braces of a body, and an outer one takes in the spaces
--- after its comma.
---@param range lsp.Range
---@param name string
---@return lsp.Range?
local function as_vim_selects(range, name)
  local first = range.start
  local last = text.position(range["end"].line, range["end"].character - 1)
  local is_body = name == "function.inside" or name == "class.inside"
  if is_body and cursor.byte_at(first) == "{" and cursor.byte_at(last) == "}" then
    return cursor.trimmed({ start = text.position(first.line, first.character + 1), ["end"] = last })
  elseif vim.endswith(name, ".around") and cursor.byte_at(last) == "," then
    local spaces = vim.fn.getline(last.line + 1):match("^ *", last.character + 2)
    return { start = first, ["end"] = text.position(last.line, last.character + 1 + #spaces) }
  end
  return range
end

--- The objects of a name that a place is in, from the innermost outwards.
---@param document limn.Document
---@param name string
---@param place lsp.Range
---@return lsp.Range[]
local function around_place(document, name, place)
  local objects = document:ask_or_warn("limn/textObjects", { range = place }) or {}
  ---@param object_name string
  ---@return lsp.Range[]
  local function holders(object_name)
    return vim.fn.reverse(vim.tbl_filter(function(range)
      return text.encloses(range, place)
    end, named(objects, object_name)))
  end
  local ranges = holders(name)

  -- On a function's header, the cursor is not in the body that `if` means.
  local whole = vim.endswith(name, ".inside") and holders((name:gsub("inside$", "around")))[1]
  if whole and (not ranges[1] or not text.encloses(whole, ranges[1]) or vim.deep_equal(whole, ranges[1])) then
    local body
    for _, range in ipairs(named(document:ask_or_warn("limn/textObjects", { range = whole }) or {}, name)) do
      -- The body ends last, and is longer than what ends with it.
      if text.encloses(whole, range) and (not body or text.is_before(body["end"], range["end"])) then
        body = range
      end
    end
    if body and not vim.deep_equal(body, ranges[1]) then
      table.insert(ranges, 1, body)
    end
  end
  return ranges
end

--- The object that a key with this count means. Repeated in Visual mode, it means the next one outwards. With no object
--- around the cursor, it means the next one in the line.
---@param document limn.Document
---@param name string
---@return lsp.Range?
local function find(document, name)
  local position = cursor.position_in_text()
  local selection = cursor.selection()
  local place = selection or { start = position, ["end"] = text.position(position.line, position.character + 1) }
  local ranges = around_place(document, name, place)
  if #ranges == 0 then
    local following = document:ask_or_warn("limn/nextTextObject", { position = position, name = name })
    ranges = following and following.range.start.line == position.line and named({ following }, name) or {}
  end
  local is_repeated = cursor.has_extended_selection()
  local remaining = vim.v.count1
  for _, range in ipairs(ranges) do
    local selected = as_vim_selects(range, name)
    if not (is_repeated and selected and vim.deep_equal(cursor.trimmed(selected), selection)) then
      remaining = remaining - 1
    end
    if remaining == 0 then
      return selected
    end
  end
  return nil
end

---@param document limn.Document
---@param name string
function M.select(document, name)
  local range = find(document, name)
  if range then
    cursor.select(range, vim.list_contains(LINEWISE_KINDS, name:match("^[^.]*")) and cursor.fills_rows(range))
  end
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  for key, name in pairs(config.keys("text_objects")) do
    local description = "limn: select " .. name
    overrides:map({ "x" }, key, function()
      M.select(document, name)
    end, { desc = description })
    -- With no object the operator must be cancelled, or `c` would start Insert mode. `.` repeats the command.
    overrides:map({ "o" }, key, function()
      return find(document, name) and ("<Cmd>lua require('limn').select(%q)<CR>"):format(name) or "<Esc>"
    end, { desc = description, expr = true })
  end
end

return M
