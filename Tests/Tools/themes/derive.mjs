// Writes the table of scopes that stand for the token names of each built-in language, to standard output.
// Tests/Tools/derive_theme_scopes runs this, and names the folders.
//
// It lays limn's tokens over VS Code's scopes, on the files in the folders. For each language and name, it takes the
// stack that gives VS Code's look on most bytes, summed over all of VS Code's themes.
import { Buffer } from "node:buffer";
import process from "node:process";
import { findExamples, highlight, sample } from "./corpus.mjs";
import { VSCode } from "./vscode.mjs";

/**
 * @typedef {import("./vscode.mjs").Look} Look
 * @typedef {Map<string, number>} Evidence How much of the text of one token name has each scope stack.
 */

/** Many small files say more about a language than a few large ones. */
const FILE_BYTE_LIMIT = 24_000;
const LANGUAGE_BYTE_LIMIT = 600_000;
/** A name that is in fewer files gets no row, since one file can mislead VS Code's grammar. */
const LEAST_FILES = 3;
/** The stack is chosen among this many of the most frequent ones. */
const CANDIDATE_LIMIT = 40;
/** What the right font style is worth, beside the right colour. */
const FONT_STYLE_WEIGHT = 0.25;
/** A rarer stack must score this many times better, as the usual one is the better guess for other people's themes. */
const MARGIN = 1.01;
/** The name of text that is in no token. */
const PLAIN = "none";

/**
 * Languages with few files of their own, each with those whose files are valid in it too.
 * @type {Record<string, string[]>}
 */
const SUBSETS = { jsonc: ["json"], typescript: ["javascript"], typescriptreact: ["javascript", "typescript"] };

const HEADER =
  `# The TextMate scopes that stand for the token names of the built-in languages, in another editor's theme.
# The columns are the language, the name and the scope stack. The name "none" is for text that is in no token.
# Tests/Tools/derive_theme_scopes writes this file.`;

/**
 * Code in a Markdown fence says nothing about Markdown, as it can be in any language.
 * @param {string} name
 * @param {string} stack
 */
function isEvidence(name, stack) {
  return !stack.includes("markup.fenced_code") || name.startsWith("markup.raw");
}

/**
 * Adds what one file says to the evidence of each name, and returns the names that it has.
 * @param {Map<string, Evidence>} evidenceByName
 * @param {import("./corpus.mjs").Example} example
 * @param {{start: number, end: number, name: string}[]} tokens
 * @param {string[][]} stacks
 */
function addEvidence(evidenceByName, example, tokens, stacks) {
  const names = new Array(example.bytes).fill(PLAIN);
  for (const token of tokens) names.fill(token.name, token.start, token.end);
  /** @type {Map<string, string[]>} */
  const stacksByName = new Map();
  let offset = 0;
  example.text.split("\n").forEach((line, number) => {
    let column = 0;
    for (const character of `${line}\n`) {
      const stack = stacks[number][column];
      const name = names[offset];
      if (stack && isEvidence(name, stack)) {
        if (!stacksByName.has(name)) stacksByName.set(name, []);
        stacksByName.get(name)?.push(stack);
      }
      column += character.length;
      offset += Buffer.byteLength(character);
    }
  });
  for (const [name, seen] of stacksByName) {
    // A file counts with the square root of its share, so that one odd file cannot outvote many usual ones.
    const weight = 1 / Math.sqrt(seen.length);
    const evidence = evidenceByName.get(name) ?? new Map();
    for (const stack of seen) evidence.set(stack, (evidence.get(stack) ?? 0) + weight);
    evidenceByName.set(name, evidence);
  }
  return [...stacksByName.keys()];
}

/**
 * Returns a function that says how well a stack would stand for all the text of one name.
 * @param {Evidence} evidence
 * @param {((stack: string) => Look)[]} matchers
 * @returns {(stack: string) => number}
 */
function scorer(evidence, matchers) {
  const tallies = matchers.map((match) => {
    /** @type {Map<string | number, number>} */
    const tally = new Map();
    for (const [stack, count] of evidence) {
      const { color, fontStyle } = match(stack);
      for (const key of [color, fontStyle]) tally.set(key, (tally.get(key) ?? 0) + count);
    }
    return { match, tally };
  });
  return (stack) =>
    tallies.reduce((sum, { match, tally }) => {
      const { color, fontStyle } = match(stack);
      return sum + (tally.get(color) ?? 0) + FONT_STYLE_WEIGHT * (tally.get(fontStyle) ?? 0);
    }, 0);
}

/**
 * Returns the best stack for a name. An enclosing scope stays only if it helps, or if most of the name's text has it,
 * since any other tells only where one example happened to be.
 * @param {Evidence} evidence
 * @param {((stack: string) => Look)[]} matchers
 */
function choose(evidence, matchers) {
  const score = scorer(evidence, matchers);
  const total = [...evidence.values()].reduce((sum, count) => sum + count);
  /** @type {Map<string, number>} */
  const countsByScope = new Map();
  for (const [stack, count] of evidence) {
    for (const scope of new Set(stack.split(" "))) countsByScope.set(scope, (countsByScope.get(scope) ?? 0) + count);
  }
  const isTypical = (/** @type {string} */ scope) => (countsByScope.get(scope) ?? 0) > total / 2;

  /** @type {Map<string, number>} */
  const candidates = new Map();
  const mostFrequent = (/** @type {Map<string, number>} */ counts) =>
    [...counts].sort((one, other) => other[1] - one[1]);
  for (const [stack, count] of mostFrequent(evidence).slice(0, CANDIDATE_LIMIT)) {
    let scopes = stack.split(" ");
    for (let index = scopes.length - 1; index > 0; index--) {
      const scope = scopes[index];
      const isTokensOwn = index === scopes.length - 1 && !scope.startsWith("meta.");
      if (isTokensOwn || (isTypical(scope) && scopes.indexOf(scope) === index)) continue;
      const shorter = scopes.filter((_, other) => other !== index);
      if (score(shorter.join(" ")) >= score(scopes.join(" "))) scopes = shorter;
    }
    candidates.set(scopes.join(" "), (candidates.get(scopes.join(" ")) ?? 0) + count);
  }
  const stacks = mostFrequent(candidates).map(([stack]) => stack);
  const bestScore = Math.max(...stacks.map(score));
  return stacks.find((stack) => score(stack) * MARGIN >= bestScore);
}

async function main() {
  const [limn, folder, ...corpus] = process.argv.slice(2);
  if (corpus.length === 0) throw new Error("usage: derive.mjs LIMN VSCODE FOLDER...");
  const vscode = new VSCode(folder);
  const matchers = vscode.themes.map((theme) => vscode.matcher(theme));
  console.log(HEADER);
  const groups = findExamples(corpus, vscode);
  for (const [id, group] of groups) {
    // VS Code's grammar for logs borrows unrelated scopes, such as that of a deleted line for a warning.
    if (group.builtIn !== id || id === "log") continue;
    const all = [id, ...SUBSETS[id] ?? []].flatMap((other) => groups.get(other)?.examples ?? []);
    const small = all.filter((example) => example.bytes <= FILE_BYTE_LIMIT);
    const examples = sample(small, LANGUAGE_BYTE_LIMIT, id);
    if (examples.length === 0) continue;
    const outputs = highlight(limn, ["--format", "json", "--language", id], examples).split("\n");
    /** @type {Map<string, Evidence>} */
    const evidenceByName = new Map();
    /** @type {Map<string, number>} */
    const fileCounts = new Map();
    for (const [index, example] of examples.entries()) {
      const stacks = await vscode.stacks(example.lines, group.scope);
      for (const name of addEvidence(evidenceByName, example, JSON.parse(outputs[index]).tokens, stacks)) {
        fileCounts.set(name, (fileCounts.get(name) ?? 0) + 1);
      }
    }
    for (const [name, evidence] of [...evidenceByName].sort(([one], [other]) => (one < other ? -1 : 1))) {
      if ((fileCounts.get(name) ?? 0) >= LEAST_FILES) console.log([id, name, choose(evidence, matchers)].join("\t"));
    }
    console.error(`${id}: ${examples.length} files`);
  }
}

await main();
