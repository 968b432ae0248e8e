-- Decides which buffers limn serves. It takes a buffer over from Vim's syntax or tree-sitter, and gives it back.

local Document = require("limn.document")
local Overrides = require("limn.overrides")
local config = require("limn.config")
local daemon = require("limn.daemon")
local languages = require("limn.languages")
local painter = require("limn.painter")

--- The kinds of buffer that hold a text, as opposed to a terminal, a help page or a list.
local TEXT_BUFTYPES = { "", "acwrite", "nofile", "nowrite" }
--- The options that turn on a module of the same name in `features`. Each module has a function `enable`.
local FEATURES =
  { "indent", "folds", "text_objects", "motions", "selection", "outline", "comments", "context", "rainbow" }

local M = {}

---@class limn.Served
---@field document limn.Document
---@field overrides limn.Overrides
---@field filetype string
---@field is_unloading boolean?

---@type table<integer, limn.Served>
local served = {}

---@param buffer integer
---@return string
local function uri_of(buffer)
  return vim.api.nvim_buf_get_name(buffer) == "" and "untitled:buffer-" .. buffer or vim.uri_from_bufnr(buffer)
end

--- Why limn leaves a buffer alone whatever its language is, or nil if nothing speaks against it.
---@param buffer integer
---@return string?
function M.objection(buffer)
  local buftype = vim.bo[buffer].buftype
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return "it is not loaded"
  elseif vim.b[buffer].limn == false then
    return "limn is turned off in it"
  elseif not vim.list_contains(TEXT_BUFTYPES, buftype) then
    return "its 'buftype' is " .. buftype
  elseif buftype == "nofile" and vim.b[buffer].ts_highlight then
    -- Such buffers, as for the hover text of a language server, rely on tree-sitter to conceal their markup.
    return "it is a scratch buffer that tree-sitter colours"
  elseif vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer)) > config.options.max_bytes then
    return "it is larger than the option max_bytes"
  end
  return daemon.failure()
end

---@param buffer integer
local function release(buffer)
  local entry = served[buffer]
  if entry then
    served[buffer] = nil
    entry.document:close()
    painter.remove(buffer)
    entry.overrides:undo_all()
  end
end

--- Turns off the buffer's other colours, and turns on the features that the user has chosen.
---@param entry limn.Served
local function take_over(entry)
  local buffer = entry.document.buffer
  local overrides = entry.overrides
  if vim.b[buffer].ts_highlight then
    vim.treesitter.stop(buffer)
    overrides:on_undo("tree-sitter", function()
      if vim.bo[buffer].filetype == entry.filetype and not entry.is_unloading then
        vim.treesitter.start(buffer)
      end
    end)
  end
  -- As with tree-sitter, `:set syntax=ON` asks for Vim's syntax too.
  if not config.is_on("vim_syntax", buffer) and vim.bo[buffer].syntax:upper() ~= "ON" then
    overrides:set_option("syntax", "")
  end
  -- Without a syntax, Vim would check the spelling of all code.
  local spelloptions = vim.split(vim.bo[buffer].spelloptions, ",", { trimempty = true })
  overrides:set_option(
    "spelloptions",
    table.concat(vim.list.unique(vim.list_extend(spelloptions, { "noplainbuffer" })), ",")
  )
  for _, feature in ipairs(FEATURES) do
    if config.is_on(feature, buffer) then
      require("limn.features." .. feature).enable(entry.document, overrides)
    end
  end
end

---@param buffer integer
---@param language limn.Language
local function serve(buffer, language)
  local document = Document.new(buffer, uri_of(buffer), language, function()
    served[buffer].is_unloading = true
    release(buffer)
  end)
  served[buffer] = { document = document, overrides = Overrides.new(buffer), filetype = vim.bo[buffer].filetype }
  painter.add(document)
end

--- Serves a buffer or gives it back, as its name, its filetype and the options now demand.
---@param buffer integer
function M.consider(buffer)
  if not vim.api.nvim_buf_is_valid(buffer) then
    return
  end
  local language = not M.objection(buffer) and languages.of_buffer(buffer, function()
    M.consider(buffer)
  end)
  local entry = served[buffer]
  if entry then
    local is_same_buffer = entry.document.uri == uri_of(buffer) and entry.filetype == vim.bo[buffer].filetype
    -- While a new limn has yet to name the language, the buffer keeps the one that it has.
    local is_same_language = language == nil or vim.deep_equal(language, entry.document.language)
    if not (is_same_buffer and is_same_language) or daemon.failure() then
      release(buffer)
    end
  end
  if language and not served[buffer] then
    serve(buffer, language)
  end

  entry = served[buffer]
  if entry then
    take_over(entry)
    -- Other handlers of the same event can run after this one, and turn their colours on again.
    vim.schedule(function()
      if served[buffer] == entry then
        take_over(entry)
      end
    end)
  end
end

function M.consider_all()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    M.consider(buffer)
  end
end

--- Undoes what the earlier options did in each buffer, and applies the present ones.
function M.apply_options()
  for _, buffer in ipairs(vim.tbl_keys(served)) do
    release(buffer)
  end
  M.consider_all()
end

--- The document of a buffer that limn serves.
---@param buffer integer
---@return limn.Document?
function M.document(buffer)
  return served[buffer] and served[buffer].document
end

daemon.listen({
  on_invalidated = painter.take_push,
  on_change = function()
    languages.forget()
    M.consider_all()
    -- The next frame opens the visible documents in the new limn.
    for buffer in pairs(served) do
      painter.redraw(buffer)
    end
  end,
})

return M
