// Hands VS Code's own TextMate grammars to limn, which can then tell what VS Code has coloured already.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";

export class EditorGrammars {
  /** A folder for `limn --textmate`, with a file for each grammar of each extension. */
  folder = fs.mkdtempSync(join(tmpdir(), "limn-grammars-"));
  /** @type {Map<string, string>} The root scope for each language's id. */
  #scopes = new Map();

  /** @param {(text: string) => void} log */
  constructor(log) {
    for (const { id, extensionPath, packageJSON } of vscode.extensions.all) {
      try {
        for (const grammar of packageJSON.contributes?.grammars ?? []) this.#add(grammar, extensionPath);
      } catch (error) {
        log(`The grammars of ${id} could not be read: ${error}\n`);
      }
    }
  }

  /**
   * The scope of the grammar that VS Code uses for a language. Over SSH, VS Code's grammars are on the other machine.
   * The usual name then finds the grammar that comes with limn.
   * @param {string} languageId
   */
  scopeOf(languageId) {
    return this.#scopes.get(languageId) ?? `source.${languageId}`;
  }

  dispose() {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  /**
   * @param {vscode.GrammarContribution} grammar
   * @param {string} extensionPath
   */
  #add({ language, scopeName, path, injectTo }, extensionPath) {
    const original = join(extensionPath, path);
    const file = join(this.folder, `${encodeURIComponent(scopeName)}.json`);
    // As in VS Code, a later grammar replaces an earlier one.
    fs.rmSync(file, { force: true });
    if (injectTo && original.endsWith(".json")) {
      // limn looks for this member in the grammar, while VS Code has it in the manifest.
      fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(original, "utf8")), injectTo }));
    } else {
      fs.symlinkSync(original, file);
    }
    if (language) this.#scopes.set(language, scopeName);
  }
}
