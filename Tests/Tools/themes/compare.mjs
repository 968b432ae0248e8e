// Measures on how many bytes limn's HTML has the colour that VS Code gives, in VS Code's own themes.
// Tests/Tools/check_themes runs this, and says how. The status is 1 if a theme is below its target.
import { Buffer } from "node:buffer";
import { parseArgs } from "node:util";
import process from "node:process";
import { findExamples, highlight, shuffled } from "./corpus.mjs";
import { VSCode } from "./vscode.mjs";

/**
 * @typedef {import("./corpus.mjs").Group} Group
 * @typedef {import("./vscode.mjs").Theme} Theme
 * @typedef {object} Half One way to colour files.
 * @property {string} name
 * @property {number} target The least percentage of bytes that must be right.
 * @property {(group: Group) => string[] | undefined} options limn's options for a language that belongs to this half.
 * @property {Record<string, string>} [variables] What to add to limn's environment.
 */

/** Three of these six are light and three are dark, and none includes another. */
const USUAL_THEMES = "dark_modern,light_modern,monokai,solarized-dark,quietlight,hc_light";
/** A quick run takes fewer themes, not fewer files, since the share of a few files swings by several points. */
const QUICK_THEME_COUNT = 2;

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };

/** Counts bytes, and those among them that have the right colour. */
class Tally {
  all = { right: 0, total: 0 };
  nonBlank = { right: 0, total: 0 };

  /**
   * @param {string} character
   * @param {boolean} isRight
   */
  add(character, isRight) {
    const bytes = Buffer.byteLength(character);
    for (const count of character.trim() ? [this.all, this.nonBlank] : [this.all]) {
      count.total += bytes;
      if (isRight) count.right += bytes;
    }
  }

  /** The percentage of all bytes that are right. It is NaN if there are none. */
  get share() {
    return (100 * this.all.right) / this.all.total;
  }

  /** @param {string} label */
  row(label) {
    const shares = [this.all, this.nonBlank].map(({ right, total }) => `${((100 * right) / total).toFixed(2)}%`);
    return label.padEnd(24) + [this.all.total, ...shares].map((cell) => String(cell).padStart(11)).join("");
  }
}

/**
 * Returns the text of each listing in limn's HTML, with the colour of each of its UTF-16 units.
 * @param {string} html
 */
function readListings(html) {
  const colorIn = (/** @type {string} */ style) => /(?:^|;)color:(#\w+)/.exec(style)?.[1];
  return [...html.matchAll(/<pre style="([^"]*)"><code[^>]*>(.*?)<\/code>/gs)].map(([, blockStyle, code]) => {
    let text = "";
    /** @type {(string | undefined)[]} */
    const colors = [];
    for (const [, style = "", inside, outside] of code.matchAll(/<span style="([^"]*)">([^<]*)<\/span>|([^<]+)/g)) {
      const piece = (inside ?? outside).replace(/&\w+;/g, (entity) => ENTITIES[entity]);
      const start = text.length;
      text += piece;
      colors.length = text.length;
      colors.fill(colorIn(style) ?? colorIn(blockStyle), start);
    }
    return { text, colors };
  });
}

/**
 * Calls `count` for each character of an example but its line ends, and says whether limn has VS Code's colour there.
 * @param {import("./corpus.mjs").Example} example
 * @param {ReturnType<typeof readListings>[number] | undefined} listing
 * @param {import("./vscode.mjs").Look[][]} looks
 * @param {(character: string, isRight: boolean) => void} count
 */
function compare(example, listing, looks, count) {
  if (listing?.text !== example.text) throw new Error(`limn's HTML does not have the text of ${example.path}`);
  let lineStart = 0;
  for (const [number, line] of example.lines.entries()) {
    let column = 0;
    for (const character of line) {
      count(character, listing.colors[lineStart + column] === looks[number][column].color);
      column += character.length;
    }
    lineStart = example.text.indexOf("\n", lineStart) + 1;
  }
}

/**
 * Prints the tables of one half, and returns the names of the themes that miss its target.
 * @param {Half} half
 * @param {{limn: string, vscode: VSCode, groups: Map<string, Group>, themes: Theme[]}} setup
 */
async function measure(half, { limn, vscode, groups, themes }) {
  const byTheme = new Map(themes.map((theme) => [theme, new Tally()]));
  const heading = (/** @type {string} */ title) =>
    `\n${title.padEnd(24)}${["bytes", "all", "non-blank"].map((cell) => cell.padStart(11)).join("")}`;
  console.log(heading(`${half.name} languages`));
  for (const [id, group] of groups) {
    const options = half.options(group);
    if (!options || group.examples.length === 0) continue;
    const ofLanguage = new Tally();
    for (const [theme, ofTheme] of byTheme) {
      const allOptions = ["--format", "html", "--theme", theme.path, ...options];
      const listings = readListings(highlight(limn, allOptions, group.examples, half.variables));
      for (const [index, example] of group.examples.entries()) {
        compare(example, listings[index], await vscode.looks(example.lines, group.scope, theme), (...result) => {
          ofLanguage.add(...result);
          ofTheme.add(...result);
        });
      }
    }
    console.log(ofLanguage.row(`${id} (${group.examples.length})`));
  }
  console.log(heading(`Themes, target ${half.target}%`));
  for (const [theme, tally] of byTheme) console.log(tally.row(theme.name));
  return [...byTheme].filter(([, tally]) => !(tally.share >= half.target)).map(([theme]) => theme.name);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      themes: { type: "string", default: USUAL_THEMES },
      only: { type: "string" },
      files: { type: "string" },
      quick: { type: "boolean" },
      seed: { type: "string", default: "1" },
    },
  });
  const [limn, folder, ...corpus] = positionals;
  const vscode = new VSCode(folder);
  const themeNames = values.themes === "all" ? vscode.themes.map((theme) => theme.name) : values.themes.split(",");
  const chosen = values.quick ? shuffled(themeNames, values.seed, String).slice(0, QUICK_THEME_COUNT) : themeNames;
  const themes = chosen.map((name) => {
    const theme = vscode.themes.find((theme) => theme.name === name);
    if (!theme) throw new Error(`VS Code has no theme '${name}'`);
    return theme;
  });
  const groups = findExamples(values.files ? [values.files] : corpus, vscode);

  const grammars = vscode.grammarFolder;
  /** @type {Half[]} */
  const both = [
    {
      name: "TextMate",
      target: 99,
      options: ({ scope }) => ["--textmate", grammars, "--language", scope],
      // This folder has no installed set, so an include that VS Code lacks finds nothing in limn either.
      variables: { LIMN_GRAMMARS: grammars },
    },
    { name: "Built-in", target: 90, options: ({ builtIn }) => (builtIn ? ["--language", builtIn] : undefined) },
  ];
  const halves = both.filter((half) => !values.only || half.name.toLowerCase() === values.only);
  if (halves.length === 0) throw new Error(`--only takes 'textmate' or 'built-in', not '${values.only}'`);

  for (const half of halves) {
    const failed = await measure(half, { limn, vscode, groups, themes });
    if (failed.length === 0) continue;
    console.error(`${half.name} languages are below ${half.target}% in: ${failed.join(", ")}`);
    process.exitCode = 1;
  }
}

await main();
