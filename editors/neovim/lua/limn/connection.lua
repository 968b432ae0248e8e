-- One `limn serve` process, and JSON-RPC over its pipes.
--
-- Neovim's own client hands each answer to the main loop, which does not run while a frame is drawn. Here the callbacks
-- run as soon as the bytes arrive, so a frame can wait for its colours. They run as fast events (:help api-fast).

local METHOD_NOT_FOUND = -32601
--- The end of what limn writes to standard error is kept, because it says why limn ended.
local KEPT_ERROR_BYTES = 2000
local NANOSECONDS_PER_MILLISECOND = 1e6

---@alias limn.Callback fun(result: any, problem: string?)

---@class limn.ConnectionHandlers
---@field on_notification fun(method: string, params: any)
---@field on_exit fun(reason: string)

---@class limn.Connection
---@field private process vim.SystemObj
---@field private handlers limn.ConnectionHandlers
---@field private callbacks table<integer, limn.Callback>
---@field private last_id integer
---@field private is_gathering boolean Whether `together` is holding messages back.
---@field private unsent string[]
---@field private unread string[] What has arrived of the next messages.
---@field private missing_bytes integer How much more must arrive before a message can be complete.
---@field private error_output string
---@field private silent_since number? When a wait began that ran out, if limn has said nothing since.
local Connection = {}
Connection.__index = Connection

---@return number
local function milliseconds_now()
  return vim.uv.hrtime() / NANOSECONDS_PER_MILLISECOND
end

--- Starts the process. It raises an error if the command cannot be run.
---@param command string[]
---@param handlers limn.ConnectionHandlers
---@return limn.Connection
function Connection.start(command, handlers)
  local self = setmetatable({
    handlers = handlers,
    callbacks = {},
    last_id = 0,
    is_gathering = false,
    unsent = {},
    unread = {},
    missing_bytes = 0,
    error_output = "",
  }, Connection)
  self:spawn(command)
  return self
end

---@private
---@param command string[]
function Connection:spawn(command)
  self.process = vim.system(command, {
    stdin = true,
    stdout = function(_, bytes)
      if bytes then
        self:read(bytes)
      end
    end,
    stderr = function(_, bytes)
      self.error_output = (self.error_output .. (bytes or "")):sub(-KEPT_ERROR_BYTES)
    end,
  }, function(outcome)
    self:finish(outcome)
  end)
end

---@return integer
function Connection:process_id()
  return self.process.pid
end

---@return boolean
function Connection:has_ended()
  return self.process:is_closing()
end

--- Ends the process, even if it is stuck. limn has nothing to save, and its workers end with it.
function Connection:stop()
  if not self:has_ended() then
    self.process:kill("sigkill")
  end
end

---@param method string
---@param params table
function Connection:notify(method, params)
  self:send({ method = method, params = params })
end

--- Sends a request. The callback is called exactly once, also if limn ends first.
---@param method string
---@param params table
---@param callback limn.Callback
function Connection:request(method, params, callback)
  if self:has_ended() then
    callback(nil, "limn has ended")
    return
  end
  self.last_id = self.last_id + 1
  self.callbacks[self.last_id] = callback
  self:send({ id = self.last_id, method = method, params = params })
end

--- Sends a request, and waits for the answer.
---@param method string
---@param params table
---@param milliseconds number
---@return any result
---@return string? problem
function Connection:ask(method, params, milliseconds)
  local answer
  self:request(method, params, function(result, problem)
    answer = { result = result, problem = problem }
  end)
  self:wait(milliseconds, function()
    return answer ~= nil
  end)
  if not answer then
    return nil, "there is no answer. :Limn restart starts a new limn."
  end
  return answer.result, answer.problem
end

--- Writes all messages that `send_messages` sends at once, so that limn wakes once and answers them together.
---@param send_messages fun()
function Connection:together(send_messages)
  self.is_gathering = true
  local succeeded, problem = pcall(send_messages)
  self.is_gathering = false
  self:flush()
  assert(succeeded, problem)
end

--- Waits until `is_done`, and runs no autocommand or mapping meanwhile. The time for which limn has already been silent
--- counts as waited, so a stuck limn delays one key and not each.
---@param milliseconds number
---@param is_done fun(): boolean
---@return boolean is_done
function Connection:wait(milliseconds, is_done)
  self:flush()
  local since = self.silent_since or milliseconds_now()
  local remaining = math.ceil(since + milliseconds - milliseconds_now())
  if is_done() or (remaining > 0 and vim.wait(remaining, is_done, remaining, true)) then
    return true
  end
  self.silent_since = since
  return false
end

---@private
---@param message table
function Connection:send(message)
  message.jsonrpc = "2.0"
  local body = vim.json.encode(message)
  table.insert(self.unsent, "Content-Length: " .. #body .. "\r\n\r\n")
  table.insert(self.unsent, body)
  if not self.is_gathering then
    self:flush()
  end
end

---@private
function Connection:flush()
  if #self.unsent > 0 and not self:has_ended() then
    self.process:write(table.concat(self.unsent))
  end
  self.unsent = {}
end

---@private
---@param bytes string
function Connection:read(bytes)
  self.silent_since = nil
  table.insert(self.unread, bytes)
  self.missing_bytes = self.missing_bytes - #bytes
  if self.missing_bytes > 0 then
    return
  end

  local stream = table.concat(self.unread)
  local position = 1
  local bodies = {}
  while self.missing_bytes <= 0 do
    local _, header_end, length = stream:find("Content%-Length: (%d+)\r\n\r\n", position)
    local body_end = header_end and header_end + tonumber(length) or #stream + 1
    self.missing_bytes = body_end - #stream
    if self.missing_bytes <= 0 then
      table.insert(bodies, stream:sub(header_end + 1, body_end))
      position = body_end + 1
    end
  end
  self.unread = { stream:sub(position) }
  for _, body in ipairs(bodies) do
    self:dispatch(vim.json.decode(body, { luanil = { object = true } }))
  end
end

---@private
---@param message table
function Connection:dispatch(message)
  if message.method and message.id then
    self:send({ id = message.id, error = { code = METHOD_NOT_FOUND, message = "the plugin takes no requests" } })
  elseif message.method then
    self.handlers.on_notification(message.method, message.params)
  elseif self.callbacks[message.id] then
    local callback = self.callbacks[message.id]
    self.callbacks[message.id] = nil
    callback(message.result, message.error and message.error.message)
  end
end

---@private
---@param outcome vim.SystemCompleted
function Connection:finish(outcome)
  local callbacks = self.callbacks
  self.callbacks = {}
  for _, callback in pairs(callbacks) do
    callback(nil, "limn has ended")
  end
  local status = outcome.signal ~= 0 and "signal " .. outcome.signal or "status " .. outcome.code
  self.handlers.on_exit(vim.trim(status .. "\n" .. self.error_output))
end

return Connection
