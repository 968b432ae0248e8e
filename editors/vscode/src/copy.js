// One document inside limn, which follows a document of the editor.

/** @import { Connection } from "./connection.js" */
/** @import { Position, Range, TextDocument, TextDocumentChangeEvent } from "vscode" */

/**
 * @typedef {object} TokensAnswer
 * @property {string} resultId
 * @property {number[]} [data] All tokens.
 * @property {{start: number, deleteCount: number, data?: number[]}[]} [edits] The changes to the earlier tokens.
 */

/** @param {Position} position */
function wirePosition({ line, character }) {
  return { line, character };
}

/** @param {Range} range */
function wireRange({ start, end }) {
  return { start: wirePosition(start), end: wirePosition(end) };
}

export class Copy {
  #connection;
  #textDocument;
  /** @type {{resultId: string, data: number[]} | undefined} */
  #lastTokens;

  /**
   * @param {Connection} connection
   * @param {TextDocument} document
   * @param {string} uri
   * @param {string} languageId A language or a TextMate scope. If it is empty, limn detects the language.
   */
  constructor(connection, document, uri, languageId) {
    this.#connection = connection;
    this.#textDocument = { uri };
    const textDocument = { uri, languageId, version: document.version, text: document.getText() };
    connection.notify("textDocument/didOpen", { textDocument });
  }

  /** @param {TextDocumentChangeEvent} event */
  change({ document, contentChanges }) {
    this.#connection.notify("textDocument/didChange", {
      textDocument: { ...this.#textDocument, version: document.version },
      contentChanges: contentChanges.map(({ range, text }) => ({ range: wireRange(range), text })),
    });
  }

  /** @param {readonly Range[]} ranges The ranges on screen, which limn colours first. */
  show(ranges) {
    this.#connection.notify("limn/viewport", { textDocument: this.#textDocument, ranges: ranges.map(wireRange) });
  }

  /** Waits until the tokens are final. */
  async settle() {
    await this.#connection.request("limn/settle", { textDocument: this.#textDocument });
  }

  /** @returns {Promise<number[]>} All tokens, as LSP sends them. */
  async tokens() {
    const last = this.#lastTokens;
    const method = `textDocument/semanticTokens/${last ? "full/delta" : "full"}`;
    const params = { textDocument: this.#textDocument, previousResultId: last?.resultId };
    const answer = /** @type {TokensAnswer} */ (await this.#connection.request(method, params));
    let data = answer.data ?? last?.data ?? [];
    // limn sends at most one edit, so no edit moves another.
    for (const edit of answer.edits ?? []) {
      data = data.slice(0, edit.start).concat(edit.data ?? [], data.slice(edit.start + edit.deleteCount));
    }
    this.#lastTokens = { resultId: answer.resultId, data };
    return data;
  }

  close() {
    this.#connection.notify("textDocument/didClose", { textDocument: this.#textDocument });
  }
}
