-- Comments in the language at the cursor, such as that of a code fence or a script.
--
-- 'commentstring' follows the cursor, for other plugins to read. `gc` asks limn itself, because Neovim's own `gc` ignores
-- that option wherever it has a tree-sitter parser, as in Markdown.

local config = require("limn.config")
local cursor = require("limn.cursor")
local text = require("limn.text")

--- The answer to `limn/language`.
---@alias limn.LocalLanguage { lineComment: string?, blockComment: string[]? }

local M = {}

---@param language limn.LocalLanguage
---@return string?
local function commentstring_of(language)
  if language.lineComment then
    return language.lineComment .. " %s"
  end
  return language.blockComment and table.concat(language.blockComment, " %s ")
end

--- Whether a 'commentstring' has one of a language's comment marks.
---@param commentstring string
---@param language limn.LocalLanguage
---@return boolean
local function fits(commentstring, language)
  local opening = vim.trim(commentstring:match("^(.-)%%s") or "")
  return opening == language.lineComment or opening == (language.blockComment or {})[1]
end

--- The 'commentstring' for the cursor's position, or nil if the language there has no comments.
---@param document limn.Document
---@return string?
function M.commentstring(document)
  return commentstring_of(document:ask("limn/language", { position = cursor.position_in_text() }) or {})
end

--- Comments or uncomments the lines of the pending operator.
---@param document limn.Document
function M.toggle(document)
  local last = vim.fn.line("']")
  local range = {
    start = text.position(vim.fn.line("'[") - 1, 0),
    ["end"] = text.position(last - 1, #vim.fn.getline(last)),
  }
  local argument = { textDocument = { uri = document.uri }, range = range }
  local edit =
    document:ask_or_warn("workspace/executeCommand", { command = "limn.toggleComment", arguments = { argument } })
  if edit then
    vim.lsp.util.apply_text_edits(edit.changes[document.uri], document.buffer, "utf-8")
  end
end

--- Keeps 'commentstring' right for the cursor. It stays as the filetype or the user set it wherever that fits.
---@param document limn.Document
---@param overrides limn.Overrides
local function follow_cursor(document, overrides)
  local latest
  local function update()
    local position = cursor.position_in_text()
    latest = position
    document:request("limn/language", { position = position }, function(language)
      if position ~= latest then
        return
      end
      overrides:undo("option commentstring")
      local commentstring = commentstring_of(language)
      if commentstring and not fits(vim.bo[document.buffer].commentstring, language) then
        overrides:set_option("commentstring", commentstring)
      end
    end)
  end
  overrides:on_events("commentstring", { "CursorMoved", "InsertLeave" }, update)
end

---@param document limn.Document
---@param overrides limn.Overrides
function M.enable(document, overrides)
  follow_cursor(document, overrides)
  for key, scope in pairs(config.keys("comments")) do
    local is_line = scope == "line"
    overrides:map(is_line and { "n" } or { "n", "x" }, key, function()
      vim.o.operatorfunc = "v:lua.require'limn'.toggle_comment"
      return is_line and "g@_" or "g@"
    end, { desc = "limn: toggle comments, by " .. scope, expr = true })
  end
end

return M
