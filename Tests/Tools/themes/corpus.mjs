// Finds the files on which limn and VS Code can be compared, and runs limn on them.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/**
 * @typedef {{path: string, bytes: number, text: string, lines: string[]}} Example
 * @typedef {{scope: string, builtIn: string | undefined, examples: Example[]}} Group The files of one language.
 *   `builtIn` is limn's name for the language, if limn has a lexer of its own for it.
 */

const QUERIES = fileURLToPath(new URL("../../../queries", import.meta.url));

/**
 * The built-in languages for those of VS Code's that limn has under another name.
 * @type {Record<string, string>}
 */
const OTHER_NAMES = { javascriptreact: "javascript", dockercompose: "yaml" };

/** limn rewrites these on output: bad UTF-8, control and invisible characters, and a CR that no LF follows. */
const REWRITTEN = /\uFFFD|\r(?!\n)|[^\P{C}\t\r\n]|[\u2028\u2029]/u;

/** VS Code does not tokenize a line that is longer than this. */
const LINE_LIMIT = 20_000;

/**
 * Returns the files below some folders that VS Code has a grammar for, by the id of their language.
 * @param {string[]} folders
 * @param {import("./vscode.mjs").VSCode} vscode
 * @returns {Map<string, Group>}
 */
export function findExamples(folders, vscode) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  const below = (/** @type {string} */ folder) =>
    fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name));
  for (const file of folders.flatMap(below).sort()) {
    const language = vscode.languageOf(file);
    if (!language || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const text = fs.readFileSync(file, "utf8");
    const lines = text.split(/\r?\n/);
    if (!text.trim() || REWRITTEN.test(text) || lines.some((line) => line.length > LINE_LIMIT)) continue;
    const name = OTHER_NAMES[language.id] ?? language.id;
    const builtIn = fs.existsSync(path.join(QUERIES, name, "language.limn")) ? name : undefined;
    const group = groups.get(language.id) ?? { scope: language.scope, builtIn, examples: [] };
    group.examples.push({ path: file, bytes: Buffer.byteLength(text), text, lines });
    groups.set(language.id, group);
  }
  return new Map([...groups].sort(([one], [other]) => one.localeCompare(other)));
}

/**
 * Returns some items in a seeded order. Of those with the same text, only one is kept.
 * @template Item
 * @param {Item[]} items
 * @param {string} seed
 * @param {(item: Item) => string} textOf
 */
export function shuffled(items, seed, textOf) {
  const key = (/** @type {Item} */ item) => createHash("sha256").update(seed).update(textOf(item)).digest("hex");
  const byKey = new Map(items.map((item) => [key(item), item]));
  return [...byKey].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, item]) => item);
}

/**
 * Returns a seeded choice of examples that together have at most `byteLimit` bytes.
 * @param {Example[]} examples
 * @param {number} byteLimit
 * @param {string} seed
 */
export function sample(examples, byteLimit, seed) {
  const chosen = [];
  let room = byteLimit;
  for (const example of shuffled(examples, seed, (example) => example.text)) {
    if (example.bytes > room) continue;
    room -= example.bytes;
    chosen.push(example);
  }
  return chosen;
}

/**
 * Returns what `limn highlight` writes for some examples.
 * @param {string} limn
 * @param {string[]} options
 * @param {Example[]} examples
 * @param {Record<string, string>} variables What to add to its environment.
 */
export function highlight(limn, options, examples, variables = {}) {
  const files = examples.map((example) => example.path);
  return execFileSync(limn, ["highlight", "--no-config", ...options, ...files], {
    encoding: "utf8",
    env: { ...process.env, ...variables },
    maxBuffer: Infinity,
  });
}
