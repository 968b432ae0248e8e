-- Keeps one limn running for all buffers. It starts limn when it is first needed, and again if it dies.

local Connection = require("limn.connection")
local config = require("limn.config")

--- If limn ends this often within the period, it is left alone until `:Limn restart`.
local EXIT_LIMIT = 4
local EXIT_PERIOD_SECONDS = 60
--- limn holds back a key's colours only for a parse that takes less than this. Otherwise the key's frame has the lexer's
--- colours where they changed, and the tree's follow as a push.
local PARSE_BUDGET_MILLISECONDS = 1
--- The levels for LSP's two most severe types of message. The other types are not shown.
local MESSAGE_LEVELS = { vim.log.levels.ERROR, vim.log.levels.WARN }

local M = {}

---@class limn.DaemonListener
---@field on_invalidated fun(params: limn.Invalidation) This is called as a fast event.
---@field on_change fun() This is called when limn has ended, whether or not it will start again.

---@type limn.DaemonListener?
local listener
---@type limn.Connection?
local current
--- Why limn is not started again.
---@type string?
local failure
---@type integer[]
local exit_times = {}

--- Shows a message as soon as Neovim can, so it may be called at any time.
---@param text string
---@param level integer
function M.tell_user(text, level)
  vim.schedule(function()
    vim.notify("limn: " .. text, level)
  end)
end

---@param reason string
local function give_up(reason)
  failure = reason
  M.tell_user(reason, vim.log.levels.WARN)
end

---@param method string
---@param params any
local function handle_notification(method, params)
  if method == "limn/invalidated" and listener then
    listener.on_invalidated(params)
  elseif method == "window/showMessage" and MESSAGE_LEVELS[params.type] then
    M.tell_user(params.message, MESSAGE_LEVELS[params.type])
  end
end

---@param reason string
local function handle_exit(reason)
  current = nil
  local now = os.time()
  exit_times = vim.tbl_filter(function(time)
    return now - time < EXIT_PERIOD_SECONDS
  end, exit_times)
  table.insert(exit_times, now)
  if #exit_times >= EXIT_LIMIT then
    give_up(("it ended %d times, last with %s\n:Limn restart tries again."):format(#exit_times, reason))
  end
  if listener then
    listener.on_change()
  end
end

--- limn takes messages in order, so nothing has to wait for the answer to `initialize`.
---@param connection limn.Connection
local function initialize(connection)
  local defaults = { limits = { budgetMilliseconds = PARSE_BUDGET_MILLISECONDS } }
  local settings = vim.tbl_deep_extend("force", defaults, config.options.settings, { positionEncoding = "utf-8" })
  connection:request("initialize", {
    processId = vim.uv.os_getpid(),
    clientInfo = { name = "limn.nvim" },
    initializationOptions = settings,
    capabilities = {
      textDocument = {
        documentSymbol = { hierarchicalDocumentSymbolSupport = true, symbolKind = { valueSet = vim.fn.range(1, 26) } },
      },
      experimental = { limn = { invalidation = true, tokens = true } },
    },
  }, function(_, problem)
    if problem and connection == current and not connection:has_ended() then
      give_up("it refused to start: " .. problem)
      connection:stop()
    end
  end)
  connection:notify("initialized", vim.empty_dict())
end

local function start()
  local command = config.options.command
  if vim.fn.executable(command[1]) == 0 then
    return give_up(
      ("there is no program '%s', so buffers keep Vim's syntax. See :checkhealth limn."):format(command[1])
    )
  end
  local connection
  connection = Connection.start(command, {
    on_notification = handle_notification,
    on_exit = vim.schedule_wrap(function(reason)
      if connection == current and vim.v.exiting == vim.NIL then
        handle_exit(reason)
      end
    end),
  })
  current = connection
  initialize(connection)
end

---@param new_listener limn.DaemonListener
function M.listen(new_listener)
  listener = new_listener
end

--- Returns the connection, and starts limn if need be. It is nil if limn cannot run.
---@return limn.Connection?
function M.connection()
  if not current and not failure then
    start()
  end
  return current
end

---@return string?
function M.failure()
  return failure
end

--- Ends limn and forgets its failures. The next use starts it with the present options.
function M.restart()
  if current then
    current:stop()
  end
  current = nil
  failure = nil
  exit_times = {}
  if listener then
    listener.on_change()
  end
end

return M
