// The extension offers semantic tokens and nothing else. A provider of folds or occurrences would switch off VS Code's
// own, which work from indentation, `#region` and the word under the cursor.
import * as vscode from "vscode";
import { Supervisor } from "./supervisor.js";
import { encode, LEGEND } from "./tokens.js";

/** @implements {vscode.DocumentSemanticTokensProvider} */
class TokensProvider {
  #supervisor;
  /** @type {vscode.Disposable | undefined} */
  #registration;
  /** @type {WeakSet<vscode.TextDocument>} The documents that have had a language other than Plain Text. */
  #hadLanguage = new WeakSet();

  /** @param {Supervisor} supervisor */
  constructor(supervisor) {
    this.#supervisor = supervisor;
    this.onDidChangeSemanticTokens = supervisor.onStale;
    this.register();
  }

  /**
   * VS Code shows one provider's tokens. It prefers a provider that names the language to one that has `*`, and among
   * equals the last to register. So limn gives way in each language that the user has not named.
   */
  register() {
    this.#registration?.dispose();
    const selector = ["*", ...preferredLanguages()];
    this.#registration = vscode.languages.registerDocumentSemanticTokensProvider(selector, this, LEGEND);
  }

  /** @param {vscode.TextDocument} document */
  async provideDocumentSemanticTokens(document) {
    if (!this.#wantsColours(document)) return null;
    if (preferredLanguages().includes(document.languageId)) this.#overtakeOthers(document);
    const daemon = this.#supervisor.start();
    return daemon ? encode(await daemon.tokens(document)) : null;
  }

  /** @param {vscode.TextDocument} document */
  close(document) {
    // VS Code also closes a document when its language changes, and then opens the same object again.
    if (document.languageId !== "plaintext") this.#hadLanguage.add(document);
    this.#supervisor.running?.close(document);
  }

  dispose() {
    this.#registration?.dispose();
  }

  /** @param {vscode.TextDocument} document */
  #wantsColours(document) {
    const wasMadePlain = document.languageId === "plaintext" && this.#hadLanguage.has(document);
    if (wasMadePlain || document.uri.scheme === "output") return false;
    return vscode.workspace.getConfiguration("limn", document).get("enable", true);
  }

  /**
   * Registers again if another extension has registered for the document since.
   * @param {vscode.TextDocument} document
   */
  async #overtakeOthers(document) {
    const answer = await vscode.commands.executeCommand("vscode.provideDocumentSemanticTokensLegend", document.uri);
    const winner = /** @type {vscode.SemanticTokensLegend | undefined} */ (answer);
    if (winner && winner.tokenTypes.join() !== LEGEND.tokenTypes.join()) this.register();
  }
}

/** @returns {string[]} */
function preferredLanguages() {
  // VS Code only underlines a value of the wrong type, and passes it on.
  const value = vscode.workspace.getConfiguration("limn").get("preferredLanguages", /** @type {unknown} */ ([]));
  return [value].flat().filter((id) => typeof id === "string");
}

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const supervisor = new Supervisor(context.asAbsolutePath("limn/bin/limn"));
  const provider = new TokensProvider(supervisor);
  context.subscriptions.push(
    provider,
    supervisor,
    vscode.commands.registerCommand("limn.restart", () => supervisor.restart()),
    vscode.workspace.onDidChangeTextDocument((event) => supervisor.running?.change(event)),
    vscode.workspace.onDidCloseTextDocument((document) => provider.close(document)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => supervisor.restart()),
    // A new extension can bring grammars.
    vscode.extensions.onDidChange(() => supervisor.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("limn.path")) supervisor.restart();
      if (event.affectsConfiguration("limn")) provider.register();
    }),
  );
}
