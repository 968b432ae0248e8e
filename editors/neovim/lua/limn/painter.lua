-- Paints the views while Neovim draws.
--
-- At the start of each frame, every viewport sends what has changed, and the frame waits briefly for the answers. So the
-- colours of a key, a paste or a scroll are in the frame that first shows it. What limn finds later, it pushes, and those
-- rows are drawn again. The marks are ephemeral: they last for one frame, and the buffer holds none.

local Viewport = require("limn.viewport")
local config = require("limn.config")
local daemon = require("limn.daemon")
local layers = require("limn.layers")
local windows = require("limn.windows")

local M = {}

local namespace = vim.api.nvim_create_namespace("limn")
---@type table<integer, limn.Viewport>
local viewports = {}
--- The options of each kind of mark, by layer, language and name. They are made once, because a frame has hundreds.
---@type table<limn.Layer, table<string, table<string, vim.api.keyset.set_extmark>>>
local marks = vim.defaulttable(function()
  return vim.defaulttable(function()
    return {}
  end)
end)
--- Whether changed rows will be redrawn without another call of `redraw_soon`.
local is_redraw_due = false

local function redraw_changed_rows()
  is_redraw_due = false
  for buffer, viewport in pairs(viewports) do
    for _, row in ipairs(viewport.document.view:take_rows_to_redraw()) do
      -- Neovim ignores a range that starts at a row which is only partly visible, so it starts a row earlier.
      vim.api.nvim__redraw({ buf = buffer, range = { math.max(0, row - 1), row + 1 }, flush = false })
    end
  end
end

local function redraw_soon()
  if not is_redraw_due then
    is_redraw_due = true
    vim.schedule(redraw_changed_rows)
  end
end

---@return boolean
local function are_all_ready()
  for _, viewport in pairs(viewports) do
    if not viewport:is_ready() then
      return false
    end
  end
  return true
end

---@return boolean has_work
local function prepare_frame()
  local connection = next(viewports) and daemon.connection()
  if not connection then
    return false
  end
  local shown = windows.by_buffer()
  connection:together(function()
    for buffer, viewport in pairs(viewports) do
      viewport:update(shown[buffer] or {}, connection)
    end
  end)
  is_redraw_due = true
  connection:wait(config.options.wait_milliseconds, are_all_ready)
  redraw_changed_rows()
  return true
end

--- Sets the marks of one row, for the frame that is being drawn.
---@param viewport limn.Viewport
---@param layer limn.Layer
---@param row integer
---@param row_spans limn.Span[]
local function paint(viewport, layer, row, row_spans)
  local suffix = viewport.document.language.group_suffix
  local column_limit = viewport.document.view.column_limit
  local marks_by_name = marks[layer][suffix]
  for _, span in ipairs(row_spans) do
    if span.from >= column_limit then
      return
    end
    local mark = marks_by_name[span.name] or layer.mark(span.name, suffix)
    marks_by_name[span.name] = mark
    mark.ephemeral = true
    mark.end_col = math.min(span.to, column_limit)
    vim.api.nvim_buf_set_extmark(viewport.document.buffer, namespace, row, span.from, mark)
  end
end

vim.api.nvim_set_decoration_provider(namespace, {
  on_start = prepare_frame,
  on_win = function(_, _, buffer)
    return viewports[buffer] ~= nil
  end,
  on_range = function(_, _, buffer, first_row, _, end_row, end_column)
    local viewport = viewports[buffer]
    local last_row = end_column == 0 and end_row - 1 or end_row
    for row = first_row, last_row do
      for _, layer in ipairs(viewport.layers) do
        paint(viewport, layer, row, viewport.document.view:spans(row, layer) or {})
      end
    end
    -- Neovim asks for a long row in pieces, and this tells it that the whole row is done.
    return last_row + 1 ---@diagnostic disable-line: return-type-mismatch (Neovim's types lack this documented result.)
  end,
  -- Commands such as `]s` ask this about rows that need not be on the screen.
  ---@diagnostic disable-next-line: redundant-parameter (Neovim's types lack the parameters.)
  _on_spell_nav = function(_, _, buffer, row)
    local viewport = viewports[buffer]
    if viewport then
      paint(viewport, layers.prose, row, require("limn.features.spelling").prose(viewport.document, row))
    end
  end,
})

--- Has every window of a buffer drawn afresh.
---@param buffer integer
function M.redraw(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) then
    vim.api.nvim__redraw({ buf = buffer, valid = false, flush = false })
  end
end

---@param document limn.Document
function M.add(document)
  viewports[document.buffer] = Viewport.new(document, redraw_soon)
  M.redraw(document.buffer)
end

---@param buffer integer
function M.remove(buffer)
  viewports[buffer] = nil
  M.redraw(buffer)
end

---@param push limn.Invalidation
function M.take_push(push)
  for _, viewport in pairs(viewports) do
    if viewport.document.uri == push.textDocument.uri then
      viewport:take_push(push)
    end
  end
end

return M
