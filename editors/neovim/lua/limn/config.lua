-- The plugin's options, with their defaults. `:help limn-options` describes them.

local M = {}

--- A feature is on in every buffer, in none, or in those of the listed filetypes.
---@alias limn.Switch boolean|string[]

---@class limn.Options
local defaults = {
  command = { "limn", "serve" },
  ---@type table<string, any>
  settings = {},
  ---@type table<string, string|false>
  languages = {},
  max_bytes = 32 * 1024 * 1024,
  -- This is about one refresh of a display.
  wait_milliseconds = 16,
  context_lines = 3,

  vim_syntax = false, ---@type limn.Switch
  indent = false, ---@type limn.Switch
  folds = false, ---@type limn.Switch
  text_objects = false, ---@type limn.Switch
  motions = false, ---@type limn.Switch
  selection = false, ---@type limn.Switch
  outline = false, ---@type limn.Switch
  comments = false, ---@type limn.Switch
  context = false, ---@type limn.Switch
  rainbow = false, ---@type limn.Switch

  ---@type table<string, table<string, string|false>>
  keys = {
    text_objects = {
      af = "function.around",
      ["if"] = "function.inside",
      ac = "class.around",
      ic = "class.inside",
      aa = "parameter.around",
      ia = "parameter.inside",
      ao = "block.around",
      io = "block.inside",
      ["a/"] = "comment.around",
      ["i/"] = "comment.inside",
    },
    next = { ["]f"] = "function.around", ["]k"] = "class.around", ["],"] = "parameter.inside" },
    previous = { ["[f"] = "function.around", ["[k"] = "class.around", ["[,"] = "parameter.inside" },
    selection = { an = "grow", ["in"] = "shrink" },
    outline = { gO = "show" },
    comments = { gc = "operator", gcc = "line" },
  },
}

---@type limn.Options
M.options = defaults

---@param given table
---@param known table
---@param prefix string
local function refuse_unknown_names(given, known, prefix)
  for name in pairs(given) do
    if known[name] == nil then
      local names = vim.tbl_keys(known)
      table.sort(names)
      error(("limn: there is no option '%s%s'. The names are %s."):format(prefix, name, table.concat(names, ", ")), 0)
    end
  end
end

---@param value any
---@return boolean
local function is_list_of_strings(value)
  return vim.islist(value) and vim.iter(value):all(function(item)
    return type(item) == "string"
  end)
end

---@param name string
---@param value any
---@return string? expected What the option must be, if the value is something else.
local function mismatch(name, value)
  local default = defaults[name]
  if name == "command" then
    return not (is_list_of_strings(value) and #value > 0) and "a list of a program and its arguments" or nil
  elseif type(default) == "boolean" then
    return type(value) ~= "boolean" and not is_list_of_strings(value) and "true, false or a list of filetypes" or nil
  end
  return type(value) ~= type(default) and "a " .. type(default) or nil
end

--- Replaces the options. A mistake raises an error, and changes nothing.
---@param given table
function M.set(given)
  vim.validate("options", given, "table")
  refuse_unknown_names(given, defaults, "")
  for name, value in pairs(given) do
    local expected = mismatch(name, value)
    if expected then
      error(("limn: the option '%s' must be %s, not %s"):format(name, expected, vim.inspect(value)), 0)
    end
  end
  refuse_unknown_names(given.keys or {}, defaults.keys, "keys.")
  for name, keys in pairs(given.keys or {}) do
    vim.validate("keys." .. name, keys, "table")
  end
  M.options = vim.tbl_deep_extend("force", defaults, given)
end

---@param feature string
---@param buffer integer
---@return boolean
function M.is_on(feature, buffer)
  local switch = M.options[feature]
  if type(switch) == "table" then
    return vim.list_contains(switch, vim.bo[buffer].filetype)
  end
  return switch
end

--- The keys of a group that the user has not turned off, each with what it does.
---@param group string
---@return table<string, string>
function M.keys(group)
  local keys = {}
  for key, meaning in pairs(M.options.keys[group]) do
    keys[key] = meaning or nil
  end
  return keys
end

return M
