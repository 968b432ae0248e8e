-- limn's copy of one buffer. It is brought up to date before each request, and before each frame that shows the buffer.

local View = require("limn.view")
local changes = require("limn.changes")
local daemon = require("limn.daemon")
local text = require("limn.text")

--- How long a command waits for an answer. The first parse of a large file can take a second.
local PATIENCE_MILLISECONDS = 3000

--- All documents count their versions together, so that a late message about a closed one fits none that follows it.
local last_version = 0

--- It hears that the rows from `first` up to `old_last` now reach up to `new_last`.
---@alias limn.EditListener fun(first: integer, old_last: integer, new_last: integer)

---@class limn.Document
---@field buffer integer
---@field uri string
---@field language limn.Language
---@field view limn.View
---@field version integer The version of limn's copy.
---@field private connection limn.Connection? The limn that has the copy.
---@field private row_count integer The number of rows in the copy.
---@field private regions limn.Region[]? What has changed since the copy. It is nil if anything may have.
---@field private edit_listeners limn.EditListener[]
---@field private is_closed boolean
local Document = {}
Document.__index = Document

---@param buffer integer
---@param uri string
---@param language limn.Language
---@param on_unload fun()
---@return limn.Document
function Document.new(buffer, uri, language, on_unload)
  local self = setmetatable({
    buffer = buffer,
    uri = uri,
    language = language,
    view = View.new(buffer),
    version = 0,
    row_count = vim.api.nvim_buf_line_count(buffer),
    edit_listeners = {},
    is_closed = false,
  }, Document)
  self:watch_buffer(on_unload)
  return self
end

---@private
---@param on_unload fun()
function Document:watch_buffer(on_unload)
  -- Only `on_bytes` also hears when the preview of a `:substitute` is taken back. Returning true ends the callbacks.
  vim.api.nvim_buf_attach(self.buffer, false, {
    preview = true,
    on_bytes = function(_, _, _, row, column, _, old_rows, old_column, _, new_rows, new_column)
      local is_whole_rows = column == 0 and old_column == 0 and new_column == 0
      local partial_row = is_whole_rows and 0 or 1
      self:note_edit(row, row + old_rows + partial_row, row + new_rows + partial_row)
      return self.is_closed
    end,
    on_reload = function()
      self.regions = nil
      for _, listener in ipairs(self.edit_listeners) do
        listener(0, 0, 0)
      end
    end,
    on_detach = function()
      if not self.is_closed then
        on_unload()
      end
    end,
  })
end

function Document:close()
  if self.connection then
    self.connection:notify("textDocument/didClose", { textDocument = { uri = self.uri } })
  end
  self.connection = nil
  self.edit_listeners = {}
  self.is_closed = true
end

--- Has a listener hear of each edit as it is made. A reload counts as an edit of no rows.
---@param listener limn.EditListener
function Document:listen(listener)
  table.insert(self.edit_listeners, listener)
end

--- Whether limn's copy has this version, and the buffer has not changed since.
---@param version integer
---@return boolean
function Document:is_at(version)
  return version == self.version and not self.is_closed and self.regions ~= nil and #self.regions == 0
end

---@param connection limn.Connection
---@return boolean
function Document:is_open_in(connection)
  return connection == self.connection
end

--- Sends what limn lacks of the buffer. It returns the connection, or nil if limn cannot run.
---@return limn.Connection?
function Document:sync()
  local connection = not self.is_closed and daemon.connection() or nil
  if not connection or (connection == self.connection and self:is_at(self.version)) then
    return connection
  end
  last_version = last_version + 1
  self.version = last_version
  local identifier = { uri = self.uri, version = self.version }
  local row_count = vim.api.nvim_buf_line_count(self.buffer)
  if connection == self.connection then
    connection:notify("textDocument/didChange", { textDocument = identifier, contentChanges = self:edits(row_count) })
  else
    identifier.languageId = self.language.name
    identifier.text = text.read(self.buffer, 0, row_count)
    connection:notify("textDocument/didOpen", { textDocument = identifier })
    self.view:apply_new_text()
  end
  self.connection = connection
  self.row_count = row_count
  self.regions = {}
  return connection
end

--- Sends a request about the present text. The callback runs in the main loop, and only if the text is still the same.
---@param method string
---@param params table
---@param callback fun(result: any)
function Document:request(method, params, callback)
  local connection = self:sync()
  if not connection then
    return
  end
  local version = self.version
  params.textDocument = { uri = self.uri }
  connection:request(
    method,
    params,
    vim.schedule_wrap(function(result, problem)
      if not problem and self:is_at(version) then
        callback(result)
      end
    end)
  )
end

--- Asks about the present text, and waits for the answer.
---@param method string
---@param params table
---@param milliseconds integer?
---@return any result
---@return string? problem
function Document:ask(method, params, milliseconds)
  self:sync()
  return self:ask_about_copy(method, params, milliseconds)
end

--- Asks for a command of the user's, who is told if there is no answer.
---@param method string
---@param params table
---@return any
function Document:ask_or_warn(method, params)
  local result, problem = self:ask(method, params)
  if problem then
    daemon.tell_user(problem, vim.log.levels.WARN)
  end
  return result
end

--- Asks about the text that limn has, without sending it the latest edits, and waits for the answer.
---@param method string
---@param params table
---@param milliseconds integer?
---@return any result
---@return string? problem
function Document:ask_about_copy(method, params, milliseconds)
  if not self.connection then
    return nil, daemon.failure() or "the buffer is closed"
  end
  params.textDocument = { uri = self.uri }
  return self.connection:ask(method, params, milliseconds or PATIENCE_MILLISECONDS)
end

---@private
---@param first integer
---@param old_last integer
---@param new_last integer
function Document:note_edit(first, old_last, new_last)
  self.regions = self.regions and changes.with_edit(self.regions, first, old_last, new_last)
  for _, listener in ipairs(self.edit_listeners) do
    listener(first, old_last, new_last)
  end
end

--- The edits that turn limn's copy into the buffer's text. The view follows them.
---@private
---@param row_count integer
---@return limn.Edit[]
function Document:edits(row_count)
  local regions = self.regions
  -- Neovim's reports need not add up around the last row, as when a buffer that was emptied keeps one row.
  local adds_up = regions
    and self.row_count + changes.growth(regions) == row_count
    and regions[#regions].last <= row_count
  if not regions or not adds_up then
    self.view:apply_new_text()
    return { { text = text.read(self.buffer, 0, row_count) } }
  end

  local edits = {}
  for _, region in ipairs(regions) do
    local old_last = region.last - region.growth
    local old = self.view:text(region.first, old_last)
    local new = text.read(self.buffer, region.first, region.last)
    local edit = old and text.difference(old, new, region.first)
      or { range = text.rows(region.first, old_last), text = new }
    self.view:apply_edit(region, edit, new)
    table.insert(edits, edit)
  end
  return edits
end

return Document
