-- What the plugin has changed in one buffer, so that it can give the buffer back as it was.
--
-- Making a change again is harmless. A change is undone only if nobody has changed the same thing since.

---@class limn.Overrides
---@field private buffer integer
---@field private undo_by_name table<string, fun()>
---@field private names string[] The changes, oldest first.
local Overrides = {}
Overrides.__index = Overrides

---@param buffer integer
---@return limn.Overrides
function Overrides.new(buffer)
  return setmetatable({ buffer = buffer, undo_by_name = {}, names = {} }, Overrides)
end

--- Records how to undo a change. It replaces what was recorded under that name.
---@param name string
---@param undo fun()
function Overrides:on_undo(name, undo)
  if not self.undo_by_name[name] then
    table.insert(self.names, name)
  end
  self.undo_by_name[name] = undo
end

--- Sets an option. The change has the name "option NAME", with the window's id after it if there is one.
---@param name string
---@param value string
---@param window integer? For an option of a window, a window that shows the buffer.
function Overrides:set_option(name, value, window)
  local scope = window and { win = window, scope = "local" } or { buf = self.buffer }
  local before = vim.api.nvim_get_option_value(name, scope)
  if before == value then
    return
  end
  vim.api.nvim_set_option_value(name, value, scope)
  self:on_undo("option " .. name .. (window or ""), function()
    local is_in_reach = not window or vim.list_contains(vim.fn.win_findbuf(self.buffer), window)
    if is_in_reach and vim.api.nvim_get_option_value(name, scope) == value then
      vim.api.nvim_set_option_value(name, before, scope)
    end
  end)
end

--- Maps a key in the buffer.
---@param modes string[]
---@param key string
---@param action fun(): string?
---@param options vim.keymap.set.Opts It has a `desc`, by which the mapping is recognised later.
function Overrides:map(modes, key, action, options)
  for _, mode in ipairs(modes) do
    ---@return table
    local function present_mapping()
      return vim.api.nvim_buf_call(self.buffer, function()
        return vim.fn.maparg(key, mode, false, true)
      end)
    end
    local before = present_mapping()
    if before.desc ~= options.desc then
      vim.keymap.set(mode, key, action, vim.tbl_extend("error", options, { buf = self.buffer }))
      self:on_undo("key " .. mode .. key, function()
        if present_mapping().desc ~= options.desc then
          return
        end
        vim.keymap.del(mode, key, { buf = self.buffer })
        if before.buffer == 1 then
          vim.api.nvim_buf_call(self.buffer, function()
            vim.fn.mapset(mode, false, before)
          end)
        end
      end)
    end
  end
end

--- Has a function called at some events of the buffer. It replaces what was set under that name.
---@param name string
---@param events vim.api.keyset.events[]
---@param callback fun()
function Overrides:on_events(name, events, callback)
  self:undo(name)
  local id = vim.api.nvim_create_autocmd(events, { buf = self.buffer, callback = callback })
  self:on_undo(name, function()
    vim.api.nvim_del_autocmd(id)
  end)
end

--- Undoes one change, if it was made.
---@param name string
function Overrides:undo(name)
  local undo = self.undo_by_name[name]
  if undo then
    self.undo_by_name[name] = nil
    table.remove(self.names, vim.fn.index(self.names, name) + 1)
    undo()
  end
end

--- Undoes all changes, the latest first.
function Overrides:undo_all()
  while #self.names > 0 do
    self:undo(self.names[#self.names])
  end
end

return Overrides
