// Chooses the tokens that add to VS Code's colours, and gives them the types that VS Code's themes know.
import * as vscode from "vscode";

/**
 * VS Code's type for each of limn's names, with any modifier after a dot. A name that is not here falls back along its
 * dots. package.json maps the types that start with `limn` to TextMate's scopes.
 */
const TYPES = new Map(Object.entries({
  "attribute": "decorator",
  "boolean": "limnLiteral",
  "character": "string",
  "character.special": "limnEscape",
  "comment": "comment",
  "comment.error": "limnKeyword",
  "comment.note": "limnKeyword",
  "comment.todo": "limnKeyword",
  "comment.warning": "limnKeyword",
  "constant": "variable.readonly",
  "constant.builtin": "limnLiteral",
  "constant.macro": "macro",
  "constructor": "class",
  "diff.delta": "limnChanged",
  "diff.minus": "limnDeleted",
  "diff.plus": "limnInserted",
  "function": "function",
  "function.builtin": "function.defaultLibrary",
  "function.macro": "macro",
  "function.method": "method",
  "keyword": "limnKeyword",
  "keyword.conditional": "keyword",
  "keyword.conditional.ternary": "operator",
  "keyword.coroutine": "keyword",
  "keyword.directive": "keyword",
  "keyword.exception": "keyword",
  "keyword.function": "limnStorage",
  "keyword.import": "keyword",
  "keyword.modifier": "limnModifier",
  "keyword.repeat": "keyword",
  "keyword.return": "keyword",
  "keyword.type": "limnStorage",
  "label": "label",
  "markup.heading": "limnHeading",
  "markup.italic": "limnItalic",
  "markup.link.label": "string",
  "markup.link.url": "limnLink",
  "markup.list": "limnKeyword",
  "markup.math": "string",
  "markup.quote": "limnQuote",
  "markup.raw": "limnRaw",
  "markup.strong": "limnStrong",
  "module": "namespace",
  "number": "number",
  "operator": "operator",
  "property": "limnKey",
  "punctuation.special": "limnInterpolation",
  "string": "string",
  "string.escape": "limnEscape",
  "string.regexp": "regexp",
  "string.special": "limnPlaceholder",
  "string.special.path": "string",
  "string.special.symbol": "limnSymbol",
  "string.special.url": "limnLink",
  "tag": "limnTag",
  "tag.attribute": "limnTagAttribute",
  "tag.delimiter": "limnTagDelimiter",
  "type": "type",
  "type.builtin": "type.defaultLibrary",
  "variable": "variable",
  "variable.builtin": "limnSelf",
  "variable.member": "property",
  "variable.parameter": "parameter",
  "variable.parameter.builtin": "limnSelf",
}));
const MODIFIERS = ["readonly", "defaultLibrary"];

export const LEGEND = new vscode.SemanticTokensLegend(
  [...new Set([...TYPES.values()].map((type) => type.split(".")[0]))],
  MODIFIERS,
);

/** The names that say what an identifier stands for. A grammar often cannot tell, because it sees one line. */
const MEANINGS = /^(attribute|constant|constructor|function|module|type|variable\.)/;
const CALLS = /^(constructor|function)/;
/** LSP sends each token as this many numbers. */
const TOKEN_FIELDS = 5;

/** @typedef {{line: number, start: number, end: number, name: string}} Token */

/**
 * Whether a token of limn's says more than the one that VS Code's grammar has in the same place.
 * @param {string} name
 * @param {string | undefined} known The name of the grammar's token, if it has one.
 * @param {string} languageId
 */
function saysMore(name, known, languageId) {
  switch (known) {
    case undefined:
    case "variable":
      return MEANINGS.test(name);
    // Python's grammar marks a call with a scope that themes leave plain.
    case "function.call":
      return languageId === "python" && CALLS.test(name);
    // This is a code fence in a language that VS Code lacks.
    case "markup.raw.block":
      return !name.startsWith("markup.raw");
    default:
      return false;
  }
}

/**
 * @param {number[]} data Tokens as LSP sends them.
 * @param {string[]} names limn's legend.
 * @returns {Token[]}
 */
export function decode(data, names) {
  const tokens = [];
  let line = 0;
  let start = 0;
  for (let index = 0; index < data.length; index += TOKEN_FIELDS) {
    line += data[index];
    start = data[index + 1] + (data[index] === 0 ? start : 0);
    tokens.push({ line, start, end: start + data[index + 2], name: names[data[index + 3]] });
  }
  return tokens;
}

/**
 * The tokens that say more than each token of VS Code's grammar that they would cover.
 * @param {Token[]} tokens
 * @param {Token[]} known The grammar's tokens.
 * @param {string} languageId
 */
export function additions(tokens, known, languageId) {
  let first = 0;
  return tokens.filter(({ line, start, end, name }) => {
    while (known[first]?.line < line || (known[first]?.line === line && known[first].end <= start)) first++;
    let last = first;
    while (known[last]?.line === line && known[last].start < end) last++;
    if (first === last) return saysMore(name, undefined, languageId);
    return known.slice(first, last).every((covered) => saysMore(name, covered.name, languageId));
  });
}

/**
 * @param {string} name
 * @returns {{type: number, modifiers: number} | null} Null for a name that gets no colour, such as a bracket's.
 */
function codeOf(name) {
  const found = TYPES.get(name);
  if (!found) return name.includes(".") ? codeOf(name.slice(0, name.lastIndexOf("."))) : null;
  const [type, modifier] = found.split(".");
  return { type: LEGEND.tokenTypes.indexOf(type), modifiers: modifier ? 1 << MODIFIERS.indexOf(modifier) : 0 };
}

/** @param {Token[]} tokens */
export function encode(tokens) {
  const builder = new vscode.SemanticTokensBuilder();
  /** @type {Map<string, ReturnType<typeof codeOf>>} */
  const codes = new Map();
  for (const { line, start, end, name } of tokens) {
    if (!codes.has(name)) codes.set(name, codeOf(name));
    const code = codes.get(name);
    if (code) builder.push(line, start, end - start, code.type, code.modifiers);
  }
  return builder.build();
}
