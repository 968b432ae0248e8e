-- `:checkhealth limn`.

local buffers = require("limn.buffers")
local config = require("limn.config")
local daemon = require("limn.daemon")

local PATIENCE_MILLISECONDS = 3000

local M = {}

--- Reports on the daemon, and returns its answer to `limn/status` if it runs.
---@return table?
local function check_daemon()
  vim.health.start("The daemon")
  local program = config.options.command[1]
  if vim.fn.executable(program) == 0 then
    vim.health.error(("There is no program '%s'."):format(program), "Put limn in PATH, or set the option `command`.")
    return nil
  end
  local connection = daemon.connection()
  local status, problem
  if connection then
    status, problem = connection:ask("limn/status", vim.empty_dict(), PATIENCE_MILLISECONDS)
  end
  if not connection or not status then
    vim.health.error(daemon.failure() or problem or "limn does not run.", "Run `limn doctor`, and then :Limn restart.")
    return nil
  end
  vim.health.ok(
    ("limn %s runs as process %d, from %s."):format(status.version, connection:process_id(), vim.fn.exepath(program))
  )
  if #vim.lsp.get_clients({ name = "limn" }) > 0 then
    vim.health.warn(
      "Neovim's LSP client runs a second limn.",
      "Remove `vim.lsp.enable('limn')`. The plugin needs no client."
    )
  end
  return status
end

---@param buffer integer
---@param status table
local function check_buffer(buffer, status)
  local name = vim.fn.bufname(buffer) ~= "" and vim.fn.bufname(buffer) or "Buffer " .. buffer
  local document = buffers.document(buffer)
  if not document then
    local reason = buffers.objection(buffer)
      or ("limn has no language for the filetype '%s'"):format(vim.bo[buffer].filetype)
    vim.health.info(("%s is left alone: %s."):format(name, reason))
    return
  end
  local known = vim.iter(status.documents):find(function(candidate)
    return candidate.uri == document.uri
  end)
  local states = {}
  local has_failed = false
  for _, layer in ipairs(known and known.layers or {}) do
    table.insert(states, layer.name .. " " .. layer.state)
    has_failed = has_failed or layer.state == "failed"
  end
  local report = has_failed and vim.health.warn or vim.health.ok
  report(
    ("%s is %s: %s."):format(name, document.language.name, known and table.concat(states, ", ") or "not shown yet")
  )
end

function M.check()
  local status = check_daemon()
  if not status then
    return
  end
  vim.health.start("Buffers")
  for _, buffer in ipairs(vim.fn.getbufinfo({ buflisted = 1, bufloaded = 1 })) do
    check_buffer(buffer.bufnr, status)
  end
end

return M
