// Prints what VS Code's own tokenizer makes of files.
//
//   node tokenize.mjs APP GRAMMARS < jobs
//
// APP is VS Code's folder, and GRAMMARS holds a file SCOPE.json for each grammar. Each line of input is a Job for a UTF-8
// file, and gets one line of output: {"tokens": [[start, end, scopes]]}, {"milliseconds"} or {"error"}. Offsets count
// bytes, and no token covers a line end or the byte order mark.
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import readline from "node:readline";

/**
 * @typedef {{scope: string, path: string, timed?: boolean}} Job A timed job asks for the time in place of the tokens.
 * @typedef {{startIndex: number, endIndex: number, scopes: string[]}} Token
 * @typedef {object} Grammar
 * @property {(line: string, state: unknown, limit: number) =>
 *   {tokens: Token[], ruleStack: unknown, stoppedEarly: boolean}} tokenizeLine
 * @property {(line: string, state: unknown) => {ruleStack: unknown}} tokenizeLine2
 * @typedef {{loadGrammar: (scope: string) => Promise<Grammar>, dispose: () => void}} Registry
 */

// Some grammars loop for ever on some lines. No sound line takes nearly this long, even on a busy machine.
const LINE_LIMIT_MILLISECONDS = 20_000;
const BYTE_ORDER_MARK = "\uFEFF";

const [app, grammars] = process.argv.slice(2).map((argument) => path.resolve(argument));
const require = createRequire(path.join(app, "package.json"));
const textmate = require("vscode-textmate");
const oniguruma = require("vscode-oniguruma");

/** @returns {Registry} */
function makeRegistry() {
  return new textmate.Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (/** @type {string[]} */ patterns) => new oniguruma.OnigScanner(patterns),
      createOnigString: (/** @type {string} */ text) => new oniguruma.OnigString(text),
    }),
    loadGrammar: (/** @type {string} */ scope) => {
      const file = path.join(grammars, `${scope}.json`);
      return Promise.resolve(fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : null);
    },
  });
}

/**
 * Splits a text as the editor does: a byte order mark is no part of it, and LF, CRLF and CR all end a line.
 * @param {string} text
 * @returns {{line: string, offset: number}[]}
 */
function splitLines(text) {
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const lines = [];
  let offset = Buffer.byteLength(mark);
  for (const [whole, line] of text.slice(mark.length).matchAll(/(?!$)([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    lines.push({ line, offset });
    offset += Buffer.byteLength(whole);
  }
  return lines;
}

/**
 * @param {Grammar} grammar
 * @param {string} text
 * @returns {[number, number, string][]}
 */
function tokenize(grammar, text) {
  /** @type {[number, number, string][]} */
  const tokens = [];
  let state = textmate.INITIAL;
  for (const { line, offset } of splitLines(text)) {
    const result = grammar.tokenizeLine(line, state, LINE_LIMIT_MILLISECONDS);
    if (result.stoppedEarly) throw new Error(`the line at byte ${offset} takes too long`);
    let start = offset;
    for (const token of result.tokens) {
      const end = start + Buffer.byteLength(line.slice(token.startIndex, token.endIndex));
      if (end > start) tokens.push([start, end, token.scopes.join(" ")]);
      start = end;
    }
    state = result.ruleStack;
  }
  return tokens;
}

/**
 * Times the call that the editor itself makes, which builds no lists of scopes.
 * @param {Grammar} grammar
 * @param {string} text
 * @returns {number}
 */
function time(grammar, text) {
  const lines = splitLines(text);
  const began = performance.now();
  let state = textmate.INITIAL;
  for (const { line } of lines) state = grammar.tokenizeLine2(line, state).ruleStack;
  return performance.now() - began;
}

await oniguruma.loadWASM(fs.readFileSync(path.join(app, "node_modules/vscode-oniguruma/release/onig.wasm")));

let registry = makeRegistry();
let scope = "";
for await (const line of readline.createInterface({ input: process.stdin })) {
  /** @type {Job} */
  const job = JSON.parse(line);
  // The grammars in one registry can affect each other, so each root scope gets a new one.
  if (job.scope !== scope) {
    registry.dispose();
    registry = makeRegistry();
    scope = job.scope;
  }
  let answer;
  try {
    const grammar = await registry.loadGrammar(job.scope);
    const text = fs.readFileSync(job.path, "utf8");
    answer = job.timed ? { milliseconds: time(grammar, text) } : { tokens: tokenize(grammar, text) };
  } catch (error) {
    answer = { error: String(error) };
    // A failure can leave rules half made, and the next answer must not depend on that.
    scope = "";
  }
  console.log(JSON.stringify(answer));
}
