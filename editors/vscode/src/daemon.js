// One run of `limn serve`, with its copies of the editor's documents.
import * as vscode from "vscode";
import { Connection } from "./connection.js";
import { Copy } from "./copy.js";
import { EditorGrammars } from "./grammars.js";
import { additions, decode } from "./tokens.js";

/** The `type` of LSP's messages, from which on a message is no longer an error or a warning. */
const INFORMATION = 3;

/**
 * @typedef {object} Listener
 * @property {() => void} refresh Hears that earlier tokens are out of date.
 * @property {(text: string) => void} log
 * @property {(message: string) => void} warn Hears what the user should see.
 * @property {(cause: string) => void} end Hears that limn has ended unasked, or could not start.
 */

/**
 * @typedef {object} Copies
 * @property {Copy} own The document as limn colours it.
 * @property {Copy} [editors] The document as VS Code's grammar colours it. Plain text has no grammar.
 */

export class Daemon {
  #listener;
  #grammars;
  #connection;
  /** @type {Promise<string[]>} limn's legend. */
  #names;
  /** @type {Map<vscode.TextDocument, Copies>} */
  #copies = new Map();

  /**
   * @param {string} command
   * @param {Listener} listener
   */
  constructor(command, listener) {
    this.#listener = listener;
    this.#grammars = new EditorGrammars(listener.log);
    const args = ["serve", "--textmate", this.#grammars.folder];
    // The user's configuration can name language servers, and some of those run a workspace's code.
    if (!vscode.workspace.isTrusted) args.push("--no-config");
    this.#connection = new Connection(command, args, {
      message: (method, params) => this.#hear(method, params),
      log: listener.log,
      end: listener.end,
    });
    this.#names = this.#initialize();
  }

  /**
   * The tokens to lay over VS Code's colours. A document goes to limn only when they are first asked for, so one that
   * another extension colours costs nothing.
   * @param {vscode.TextDocument} document
   */
  async tokens(document) {
    const version = document.version;
    try {
      const names = await this.#names;
      if (document.isClosed) throw new vscode.CancellationError();
      const { own, editors } = this.#copies.get(document) ?? this.#open(document);
      const windows = vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
      own.show(windows.flatMap((editor) => editor.visibleRanges));
      // Text that the grammar has yet to reach would seem to have no colours.
      await editors?.settle();
      // VS Code takes the answer to be about the text that it asked about. After an edit, it asks again.
      if (document.version !== version || document.isClosed) throw new vscode.CancellationError();
      const [tokens, known] = await Promise.all([own.tokens(), editors?.tokens()]);
      const all = decode(tokens, names);
      return known ? additions(all, decode(known, names), document.languageId) : all;
    } catch (error) {
      // The listener hears of limn's end, so VS Code need not report each request that it cut off.
      throw this.#connection.isClosed ? new vscode.CancellationError() : error;
    }
  }

  /** @param {vscode.TextDocumentChangeEvent} event */
  change(event) {
    // VS Code also sends an event, with no changes, when a document is saved.
    if (event.contentChanges.length === 0) return;
    const copies = this.#copies.get(event.document);
    copies?.own.change(event);
    copies?.editors?.change(event);
  }

  /** @param {vscode.TextDocument} document */
  close(document) {
    const copies = this.#copies.get(document);
    this.#copies.delete(document);
    copies?.own.close();
    copies?.editors?.close();
  }

  dispose() {
    this.#connection.close();
    this.#grammars.dispose();
  }

  async #initialize() {
    const answer = await this.#connection.request("initialize", {
      processId: null,
      clientInfo: { name: "limn for VS Code" },
      capabilities: { workspace: { semanticTokens: { refreshSupport: true } } },
      rootUri: null,
      workspaceFolders: vscode.workspace.workspaceFolders?.map(({ uri, name }) => ({ uri: uri.toString(), name })),
      // These override config.json, which the user may have written for another editor.
      initializationOptions: { legend: "names", positionEncoding: "utf-16" },
    });
    this.#connection.notify("initialized", {});
    const { capabilities } =
      /** @type {{capabilities: {semanticTokensProvider: {legend: vscode.SemanticTokensLegend}}}} */ (
        answer
      );
    return capabilities.semanticTokensProvider.legend.tokenTypes;
  }

  /** @param {vscode.TextDocument} document */
  #open(document) {
    const { languageId } = document;
    const uri = document.uri.toString();
    const isPlain = languageId === "plaintext";
    /** @type {Copies} */
    const copies = { own: new Copy(this.#connection, document, uri, isPlain ? "" : languageId) };
    if (!isPlain) {
      // The URI keeps the file's name. So if limn lacks the scope, it detects the language, and both copies agree.
      copies.editors = new Copy(this.#connection, document, `grammar-${uri}`, this.#grammars.scopeOf(languageId));
    }
    this.#copies.set(document, copies);
    return copies;
  }

  /**
   * @param {string} method
   * @param {unknown} params
   */
  #hear(method, params) {
    if (method === "workspace/semanticTokens/refresh") this.#listener.refresh();
    if (method !== "window/showMessage" && method !== "window/logMessage") return;
    const { type, message } = /** @type {{type: number, message: string}} */ (params);
    this.#listener.log(`${message}\n`);
    if (method === "window/showMessage" && type < INFORMATION) this.#listener.warn(message);
  }
}
