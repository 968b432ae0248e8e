-- Keeps a document's view filled: it tells limn what is on the screen, requests what the view lacks, and takes pushes.

local config = require("limn.config")
local layers = require("limn.layers")
local spans = require("limn.spans")
local windows = require("limn.windows")

---@class limn.Invalidation
---@field textDocument { uri: string, version: integer }
---@field ranges lsp.Range[]
---@field tokens limn.Item[]?

---@class limn.Viewport
---@field document limn.Document
---@field layers limn.Layer[] The layers that the screen needs.
---@field private on_change fun() This is called, as a fast event, when the view may have rows to redraw.
---@field private awaited_count integer The number of unanswered requests that a frame should wait for.
local Viewport = {}
Viewport.__index = Viewport

---@param document limn.Document
---@param on_change fun()
---@return limn.Viewport
function Viewport.new(document, on_change)
  return setmetatable({
    document = document,
    layers = {},
    on_change = on_change,
    awaited_count = 0,
  }, Viewport)
end

--- Sends all that the next frame needs: the edits, the visible rows, and the requests for rows that are not current.
---@param shown_in integer[] The windows that show the buffer. With none, the view is emptied.
---@param connection limn.Connection
function Viewport:update(shown_in, connection)
  local document = self.document
  if #shown_in == 0 and document.view:is_empty() then
    return
  end
  local visible = {}
  local checks_spelling = false
  for _, window in ipairs(shown_in) do
    vim.list_extend(visible, windows.visible_rows(window, document.buffer))
    checks_spelling = checks_spelling or vim.wo[window].spell
  end
  if #visible > 0 then
    document:sync()
  end
  local synmaxcol = vim.bo[document.buffer].synmaxcol
  local ranges = document.view:show(visible, synmaxcol > 0 and synmaxcol or spans.END_OF_ROW)
  if ranges and document:is_open_in(connection) then
    connection:notify("limn/viewport", { textDocument = { uri = document.uri }, ranges = ranges })
  end

  self.layers = { layers.tokens }
  if config.is_on("rainbow", document.buffer) then
    table.insert(self.layers, layers.brackets)
  end
  if checks_spelling then
    table.insert(self.layers, layers.prose)
  end
  for _, layer in ipairs(self.layers) do
    for _, range in ipairs(document.view:take_wanted(layer, document.version)) do
      self:request(layer, range, connection)
    end
  end
end

--- Whether the answers that a frame waits for have come.
---@return boolean
function Viewport:is_ready()
  return self.awaited_count == 0
end

---@param push limn.Invalidation
function Viewport:take_push(push)
  local view = self.document.view
  if push.textDocument.version == self.document.version then
    view:apply_push(push.ranges, push.tokens or {})
  else
    -- The push crossed an edit on its way, so its positions are of no use.
    view:outdate(0, true)
  end
  self.on_change()
end

---@private
---@param layer limn.Layer
---@param range lsp.Range
---@param connection limn.Connection
function Viewport:request(layer, range, connection)
  local document = self.document
  local version = document.version
  local weight = layer.is_awaited and 1 or 0
  self.awaited_count = self.awaited_count + weight
  connection:request(layer.method, { textDocument = { uri = document.uri }, range = range }, function(result)
    self.awaited_count = self.awaited_count - weight
    -- The rows of an answer that comes too late have been requested again for the new version.
    if result and version == document.version then
      document.view:apply_answer(layer, range, layer.items(result))
      self.on_change()
    end
  end)
end

return Viewport
