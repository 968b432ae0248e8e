-- A pandoc filter that has limn find the tokens of code blocks, in HTML and LaTeX: `pandoc --lua-filter limn.lua`.
--
-- pandoc still writes each block's frame and line numbers, and the tokens get pandoc's own classes and macros, so its
-- highlighting styles apply. All blocks go through one `limn serve`.

PANDOC_VERSION:must_be_at_least("2.17")

---@class LimnToken
---@field first integer The place of the token's first byte, counted from 1.
---@field last integer
---@field name string

---@class LimnWriter
---@field format string
---@field variable string The template's variable that holds the highlighting style.
---@field placeholder string A pattern for what pandoc makes of a line that is PLACEHOLDER.
---@field token fun(text: string, style: string[]?): string

--- The text of each line of the block that pandoc is given to frame.
local PLACEHOLDER = "LIMNLINE"
--- pandoc's name for a language in which nothing has a colour.
local PLAIN = "default"

--- pandoc's class in HTML and macro in LaTeX for each token name. A missing name has those of its nearest fallback.
---@type table<string, string[]>
local TYPES = {}
for names, style in pairs({
  ["keyword tag markup.heading markup.strong markup.list"] = { "kw", "KeywordTok" },
  ["keyword.conditional keyword.repeat keyword.return keyword.exception"] = { "cf", "ControlFlowTok" },
  ["keyword.import module"] = { "im", "ImportTok" },
  ["keyword.directive function.macro"] = { "pp", "PreprocessorTok" },
  ["type constructor property diff.delta"] = { "dt", "DataTypeTok" },
  ["number"] = { "dv", "DecValTok" },
  ["number.float"] = { "fl", "FloatTok" },
  ["constant boolean label"] = { "cn", "ConstantTok" },
  ["character"] = { "ch", "CharTok" },
  ["string.escape character.special punctuation.special"] = { "sc", "SpecialCharTok" },
  ["string diff.minus"] = { "st", "StringTok" },
  ["string.regexp string.special markup.math"] = { "ss", "SpecialStringTok" },
  ["markup.raw"] = { "vs", "VerbatimStringTok" },
  ["comment markup.quote"] = { "co", "CommentTok" },
  ["comment.documentation string.documentation"] = { "do", "DocumentationTok" },
  ["function"] = { "fu", "FunctionTok" },
  ["function.builtin"] = { "bu", "BuiltInTok" },
  ["variable.builtin variable.parameter diff.plus"] = { "va", "VariableTok" },
  ["operator"] = { "op", "OperatorTok" },
  ["attribute tag.attribute"] = { "at", "AttributeTok" },
  ["markup.link"] = { "ot", "OtherTok" },
}) do
  for name in names:gmatch("%S+") do
    TYPES[name] = style
  end
end

local HTML_ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local LATEX_ESCAPES = {
  ["\\"] = "\\textbackslash{}",
  ["{"] = "\\{",
  ["}"] = "\\}",
  ["#"] = "\\#",
  ["%"] = "\\%",
  ["&"] = "\\&",
  ["_"] = "\\_",
  ["^"] = "\\^{}",
  ["~"] = "\\textasciitilde{}",
  ["'"] = "\\textquotesingle{}",
  ["`"] = "\\textasciigrave{}",
  ["-"] = "{-}",
  ["<"] = "\\textless{}",
  [">"] = "\\textgreater{}",
}

---@type LimnWriter
local HTML = {
  format = "html",
  variable = "highlighting-css",
  placeholder = PLACEHOLDER,
  token = function(text, style)
    local escaped = text:gsub(".", HTML_ESCAPES)
    return style and ('<span class="%s">'):format(style[1]) .. escaped .. "</span>" or escaped
  end,
}

---@type LimnWriter
local LATEX = {
  format = "latex",
  variable = "highlighting-macros",
  placeholder = "\\NormalTok{" .. PLACEHOLDER .. "}",
  token = function(text, style)
    return "\\" .. (style and style[2] or "NormalTok") .. "{" .. text:gsub(".", LATEX_ESCAPES) .. "}"
  end,
}

--- The writers by pandoc's name for the output format. In other formats the filter does nothing.
local WRITERS = { html = HTML, html4 = HTML, html5 = HTML, revealjs = HTML, latex = LATEX }

---@param name string
---@return string[]?
local function type_of(name)
  local shorter = name:match("^(.*)%.")
  return TYPES[name] or shorter and type_of(shorter)
end

---@param text string
---@return string
local function json_string(text)
  local escaped = text:gsub('[\0-\31"\\]', function(character)
    return ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param members string The members of a JSON-RPC message, apart from its version.
---@return string
local function frame(members)
  local body = '{"jsonrpc":"2.0",' .. members .. "}"
  return ("Content-Length: %d\r\n\r\n"):format(#body) .. body
end

--- Returns the language that a block names, which is its first class that is no option of pandoc's.
---@param block table
---@return string?
local function language_of(block)
  return (
    block.classes:find_if(function(class)
      return not (class:match("^number%-?[Ll]ines$") or class:match("^line%-?[Aa]nchors$") or class == "sourceCode")
    end)
  )
end

--- Returns the tokens of each block by its place in the list. A block in a language that limn lacks has no entry.
---@param blocks table[]
---@return table<integer, LimnToken[]>
local function ask_limn(blocks)
  local messages = { frame('"id":"start","method":"initialize","params":{"capabilities":{}}') }
  for index, block in ipairs(blocks) do
    local params = '"format":"json","fallback":"plaintext","language":' .. json_string(language_of(block) or "")
    local request = ('"id":%d,"method":"limn/render","params":{%s,"text":'):format(index, params)
    table.insert(messages, frame(request .. json_string(block.text) .. "}"))
  end
  table.insert(messages, frame('"id":"end","method":"shutdown"'))
  local answers = pandoc.pipe(os.getenv("LIMN_BINARY") or "limn", { "serve" }, table.concat(messages))

  -- Older versions of pandoc have no JSON reader. An answer holds none of the code, so patterns can read it.
  local tokens_by_index = {}
  for answer in answers:gmatch("\r\n\r\n([^\r]*)") do
    local failure = answer:match('"error":{.-"message":"(.*)"}')
    if failure then
      error("limn: " .. failure)
    end
    local index = tonumber(answer:match('"id":(%d+),"result"') or "")
    if index and not answer:find('"language":"plaintext"', 1, true) then
      local tokens = {}
      for start, stop, name in answer:gmatch('\\"start\\":(%d+),\\"end\\":(%d+),\\"name\\":\\"([^\\]*)') do
        table.insert(tokens, { first = tonumber(start) + 1, last = tonumber(stop), name = name })
      end
      tokens_by_index[index] = tokens
    end
  end
  return tokens_by_index
end

--- Returns the markup of each line of a text.
---@param text string
---@param tokens LimnToken[]
---@param writer LimnWriter
---@return string[]
local function marked_up_lines(text, tokens, writer)
  local lines = { {} }
  ---@param part string
  ---@param style string[]?
  local function add(part, style)
    for piece, line_end in part:gmatch("([^\n]*)(\n?)") do
      if piece ~= "" then
        table.insert(lines[#lines], writer.token(piece, style))
      end
      if line_end ~= "" then
        table.insert(lines, {})
      end
    end
  end
  local done = 0
  for _, token in ipairs(tokens) do
    add(text:sub(done + 1, token.first - 1), nil)
    add(text:sub(token.first, token.last), type_of(token.name))
    done = token.last
  end
  add(text:sub(done + 1), nil)
  return pandoc.List(lines):map(function(pieces)
    return table.concat(pieces)
  end)
end

--- Has pandoc write one block with the document's options, and returns a variable of the template, such as `body`.
---@param block table
---@param writer LimnWriter
---@param variable string
---@return string
local function write(block, writer, variable)
  -- These options are the filter's own copy, so changing them does not change how the document is written.
  local options = PANDOC_WRITER_OPTIONS
  options.template = pandoc.template.compile("$" .. variable .. "$")
  options.wrap_text = "wrap-none"
  return pandoc.write(pandoc.Pandoc({ block }, { pagetitle = "limn" }), writer.format, options)
end

--- Returns a block as raw markup: pandoc's frame around limn's lines.
---@param block table
---@param index integer
---@param tokens LimnToken[]
---@param writer LimnWriter
---@return table
local function highlighted(block, index, tokens, writer)
  local lines = marked_up_lines(block.text, tokens, writer)
  local stand_in = block:clone()
  stand_in.text = PLACEHOLDER:rep(#lines, "\n")
  stand_in.classes = pandoc.List({ PLAIN }) .. block.classes
  -- pandoc would number each block that it writes alone as the first, and the lines' anchors would clash.
  if writer == HTML and block.identifier == "" then
    stand_in.identifier = "limn" .. index
  end
  local number = 0
  local markup = write(stand_in, writer, "body"):gsub(writer.placeholder, function()
    number = number + 1
    return lines[number]
  end)
  local language = HTML.token(language_of(block) or PLAIN, nil)
  markup = markup:gsub('(class="sourceCode )' .. PLAIN, function(start)
    return start .. language
  end)
  return pandoc.RawBlock(writer.format, markup)
end

---@param document table
---@return table?
local function filter(document)
  local writer = WRITERS[FORMAT]
  local blocks = {}
  document:walk({
    CodeBlock = function(block)
      if language_of(block) then
        table.insert(blocks, block)
      end
    end,
  })
  if not writer or #blocks == 0 then
    return nil
  end
  -- pandoc includes its style only if it has highlighted a block itself. The style is empty if highlighting is off.
  local style = write(pandoc.CodeBlock(PLACEHOLDER, { class = PLAIN }), writer, writer.variable)
  if not style:find("%S") then
    return nil
  end

  local tokens_by_index = ask_limn(blocks)
  local index = 0
  document = document:walk({
    CodeBlock = function(block)
      if not language_of(block) then
        return nil
      end
      index = index + 1
      return tokens_by_index[index] and highlighted(block, index, tokens_by_index[index], writer)
    end,
  })
  document.meta[writer.variable] = pandoc.MetaBlocks({ pandoc.RawBlock(writer.format, style) })
  return document
end

return { { Pandoc = filter } }
