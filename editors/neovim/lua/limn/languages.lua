-- Finds the language in which limn should colour a buffer.
--
-- The filetype decides. If limn does not know that name, Vim's own syntax stays, since it fits the filetype and limn's
-- guess might not: a Django template is not plain HTML. Only where Vim has no syntax does limn detect the language.

local config = require("limn.config")
local daemon = require("limn.daemon")
local text = require("limn.text")

--- The filetypes that limn knows by another name.
local OTHER_NAMES = {
  bindzone = "dns-zone",
  confini = "ini",
  docbkxml = "xml",
  eruby = "html+erb",
  gitrebase = "git-rebase",
  idlang = "idl",
  m3quake = "quake",
  modula3 = "modula-3",
  objcpp = "objective-c++",
  plaintex = "tex",
  sshconfig = "ssh-config",
  wget = "wget-config",
}
--- The filetypes whose names mean another language to limn. For example, `man` is a formatted page and not its source.
local FALSE_FRIENDS = vim.split(
  "b ch cl csc dcl dsl fortran gp help idl krl man mf moo mss obj pic pkl quake sl slice srt syntax tf tmux tpp winbatch",
  " "
)
--- limn detects a language from a file's name, and from this many of its rows.
local DETECTION_ROWS = 200
--- The first buffer of a filetype waits for limn's answer, so that Vim's colours do not show first and the next key finds
--- its mapping. That usually takes a few milliseconds, and at most this long.
local PATIENCE_MILLISECONDS = 1000

---@class limn.Language
---@field name string
---@field has_tree boolean
---@field group_suffix string What follows a token's name in its highlight group, such as ".python".

local M = {}

--- What the present limn has said of each question: a language, or false for none.
---@type table<string, limn.Language|false>
local answers = {}
--- Who waits for each question that is not answered yet.
---@type table<string, fun()[]>
local waiting = {}

---@param status table The answer to `limn/status`.
---@param uri string
---@param filetype string
---@return limn.Language|false
local function language_in(status, uri, filetype)
  local document = vim.iter(status.documents):find(function(candidate)
    return candidate.uri == uri
  end)
  if not document or not document.language or document.language == "plaintext" then
    return false
  end
  local has_tree = vim.iter(document.layers):any(function(layer)
    return layer.name == "syntax" and layer.state ~= "absent"
  end)
  return { name = document.language, has_tree = has_tree, group_suffix = filetype ~= "" and "." .. filetype or "" }
end

--- Opens a document only to hear which language limn gives it.
---@param connection limn.Connection
---@param question string
---@param item lsp.TextDocumentItem
---@param filetype string
local function ask(connection, question, item, filetype)
  waiting[question] = {}
  connection:notify("textDocument/didOpen", { textDocument = item })
  connection:request("limn/status", vim.empty_dict(), function(status)
    local callbacks = waiting[question]
    waiting[question] = nil
    if status then
      answers[question] = language_in(status, item.uri, filetype)
      vim.iter(callbacks):each(vim.schedule)
    end
  end)
  connection:notify("textDocument/didClose", { textDocument = { uri = item.uri } })
  connection:wait(PATIENCE_MILLISECONDS, function()
    return waiting[question] == nil
  end)
end

--- Returns the buffer's language, or false if limn has none for it. If limn is slow to say, the result is nil, and
--- `on_known` is called when it has.
---@param buffer integer
---@param on_known fun()
---@return limn.Language|false|nil
function M.of_buffer(buffer, on_known)
  local whole_filetype = vim.bo[buffer].filetype
  -- In a compound filetype such as "yaml.ansible", the first part is the language.
  local filetype = whole_filetype:match("^[^.]*")
  local usual_name = not vim.list_contains(FALSE_FRIENDS, filetype) and (OTHER_NAMES[filetype] or filetype)
  local name = vim.F.if_nil(config.options.languages[whole_filetype], usual_name)
  local path = vim.api.nvim_buf_get_name(buffer)
  local has_vim_syntax = filetype ~= "" and #vim.api.nvim_get_runtime_file("syntax/" .. filetype .. ".*", false) > 0
  local may_detect = not has_vim_syntax and path ~= "" and vim.bo[buffer].buftype == ""
  if name == false or (name == "" and not may_detect) then
    return false
  end

  local question = table.concat({ filetype, name, may_detect and path or "" }, "\n")
  local connection = answers[question] == nil and not waiting[question] and daemon.connection()
  if connection then
    local rows = may_detect and math.min(DETECTION_ROWS, vim.api.nvim_buf_line_count(buffer)) or 0
    local uri = "limn-question://" .. (may_detect and vim.uri_encode(path) or "/")
    ask(
      connection,
      question,
      { uri = uri, version = 0, languageId = name, text = text.read(buffer, 0, rows) },
      filetype
    )
  end
  if waiting[question] then
    table.insert(waiting[question], on_known)
  end
  return answers[question]
end

--- Forgets limn's answers, since a new limn may have other languages.
function M.forget()
  answers = {}
end

return M
