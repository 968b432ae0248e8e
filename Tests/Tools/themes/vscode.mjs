// What VS Code knows: its languages, its themes, and the colours that its own tokenizer and theme matcher give a text.
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/**
 * @typedef {{foreground?: string, fontStyle?: string}} Settings
 * @typedef {{scope?: string | string[], settings: Settings}} Rule
 * @typedef {{name: string, path: string, background: string, rules: Rule[]}} Theme
 * @typedef {{id: string, scope: string}} Language
 * @typedef {{color: string, fontStyle: number}} Look A colour as `#rrggbb`, with the bits of its font style.
 */

/**
 * The editor's foreground and background for each kind of theme, where the theme gives none.
 * @type {Record<string, [string, string]>}
 */
const DEFAULT_COLORS = {
  vs: ["#333333", "#ffffff"],
  "vs-dark": ["#bbbbbb", "#1e1e1e"],
  "hc-black": ["#ffffff", "#000000"],
  "hc-light": ["#292929", "#ffffff"],
};

/** Where a token's attributes are in the number that `tokenizeLine2` gives for it. */
const FONT_STYLE = { shift: 11, mask: 0xf };
const FOREGROUND = { shift: 15, mask: 0x1ff };

/** @param {string} file */
const readJSON = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

/**
 * Returns the `#rrggbb` that a colour shows as over a background, which matters if it has an alpha.
 * @param {string} color
 * @param {string} background
 */
function flatten(color, background) {
  const channels = (/** @type {string} */ hex) => {
    const digits = hex.length <= "#rgba".length ? hex.slice(1).replace(/./g, "$&$&") : hex.slice(1);
    return [...Buffer.from(digits, "hex")];
  };
  const [red, green, blue, alpha = 255] = channels(color);
  const behind = channels(background);
  const mixed = [red, green, blue].map((value, index) => (value * alpha + behind[index] * (255 - alpha)) / 255);
  return `#${Buffer.from(mixed.map(Math.round)).toString("hex")}`;
}

/**
 * Reads a theme's file with all that it includes.
 * @param {string} file
 * @returns {{colors: Record<string, string>, rules: Rule[]}}
 */
function readTheme(file) {
  const own = readJSON(file);
  const base = own.include ? readTheme(path.join(path.dirname(file), own.include)) : { colors: {}, rules: [] };
  return { colors: { ...base.colors, ...own.colors }, rules: [...base.rules, ...(own.tokenColors ?? [])] };
}

export class VSCode {
  /** @type {Theme[]} */
  themes = [];
  /** @type {Map<string, string>} The root scope of each language, by its id. */
  scopes = new Map();
  /** @type {Map<string, string>} The id of a language, by a file's name or by an extension with its dot. */
  #claims = new Map();
  #textmate;
  #registry;

  /** @param {string} folder The folder that `need_vscode` has filled. */
  constructor(folder) {
    this.grammarFolder = path.join(folder, "grammars");
    const extensions = path.join(folder, "app/extensions");
    for (const name of fs.readdirSync(extensions).sort()) this.#addExtension(path.join(extensions, name));

    const require = createRequire(path.resolve(folder, "app/package.json"));
    const oniguruma = require("vscode-oniguruma");
    this.#textmate = require("vscode-textmate");
    this.#registry = new this.#textmate.Registry({
      onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() =>
        oniguruma
      ),
      loadGrammar: (/** @type {string} */ scope) => {
        const file = path.join(this.grammarFolder, `${scope}.json`);
        return Promise.resolve(fs.existsSync(file) ? readJSON(file) : null);
      },
    });
  }

  /** @param {string} folder */
  #addExtension(folder) {
    const manifest = path.join(folder, "package.json");
    if (!fs.existsSync(manifest)) return;
    const { languages = [], grammars = [], themes = [] } = readJSON(manifest).contributes ?? {};
    for (const { id, extensions = [], filenames = [] } of languages) {
      for (const claim of [...extensions, ...filenames]) this.#claims.set(claim, id);
    }
    for (const grammar of grammars) {
      if (grammar.language) this.scopes.set(grammar.language, grammar.scopeName);
    }
    for (const theme of themes) {
      const file = path.join(folder, theme.path);
      const { colors, rules } = readTheme(file);
      const [usualForeground, usualBackground] = DEFAULT_COLORS[theme.uiTheme];
      // The editor replaces the rules that have no scope by one of its own.
      const general = { settings: { foreground: colors["editor.foreground"] ?? usualForeground } };
      this.themes.push({
        name: path.basename(file, ".json").replace("-color-theme", "").toLowerCase(),
        path: file,
        background: colors["editor.background"] ?? usualBackground,
        rules: [general, ...rules.filter((rule) => rule.scope)],
      });
    }
  }

  /**
   * Returns the language that VS Code gives a file by its name, if there is a grammar for it.
   * @param {string} file
   * @returns {Language | undefined}
   */
  languageOf(file) {
    const id = this.#claims.get(path.basename(file)) ?? this.#claims.get(path.extname(file));
    const scope = id && this.scopes.get(id);
    return id && scope ? { id, scope } : undefined;
  }

  /**
   * Returns the scope stack of each UTF-16 unit of each line, with the scopes joined by spaces.
   * @param {string[]} lines
   * @param {string} scope
   * @returns {Promise<string[][]>}
   */
  async stacks(lines, scope) {
    const grammar = await this.#registry.loadGrammar(scope);
    let state = this.#textmate.INITIAL;
    return lines.map((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      const stacks = new Array(line.length);
      for (const token of tokens) stacks.fill(token.scopes.join(" "), token.startIndex, token.endIndex);
      return stacks;
    });
  }

  /**
   * Returns the look of each UTF-16 unit of each line.
   * @param {string[]} lines
   * @param {string} scope
   * @param {Theme} theme
   * @returns {Promise<Look[][]>}
   */
  async looks(lines, scope, theme) {
    const grammar = await this.#registry.loadGrammar(scope);
    const colors = this.#useTheme(theme);
    let state = this.#textmate.INITIAL;
    return lines.map((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine2(line, state);
      state = ruleStack;
      const looks = new Array(line.length);
      for (let index = 0; index < tokens.length; index += 2) {
        const attributes = tokens[index + 1];
        const color = colors[(attributes >>> FOREGROUND.shift) & FOREGROUND.mask];
        const fontStyle = (attributes >>> FONT_STYLE.shift) & FONT_STYLE.mask;
        looks.fill({ color, fontStyle }, tokens[index], tokens[index + 2]);
      }
      return looks;
    });
  }

  /**
   * Returns a function that gives the look of any scope stack in a theme. It is slow to make, and quick to call.
   * @param {Theme} theme
   * @returns {(stack: string) => Look}
   */
  matcher(theme) {
    const colors = this.#useTheme(theme);
    // The library has no public call that matches a stack, so this reaches for the theme that it has just compiled.
    const compiled = this.#registry._syncRegistry._theme;
    return (stack) => {
      let { foregroundId, fontStyle } = compiled.getDefaults();
      /** @type {object | null} */
      let scopes = null;
      for (const scopeName of stack.split(" ")) {
        scopes = { parent: scopes, scopeName };
        const match = compiled.match(scopes);
        if (match?.foregroundId) foregroundId = match.foregroundId;
        if (match && match.fontStyle >= 0) fontStyle = match.fontStyle;
      }
      return { color: colors[foregroundId], fontStyle };
    };
  }

  /**
   * Has the tokenizer use a theme, and returns its colour map.
   * @param {Theme} theme
   * @returns {string[]}
   */
  #useTheme(theme) {
    this.#registry.setTheme({ settings: theme.rules });
    return this.#registry.getColorMap().map((/** @type {string} */ color) => flatten(color, theme.background));
  }
}
