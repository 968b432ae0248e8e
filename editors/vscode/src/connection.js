// JSON-RPC with a child process, framed as LSP frames it.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";

const HEADER_END = "\r\n\r\n";

/**
 * @typedef {object} Listener
 * @property {(method: string, params: unknown) => void} message Hears each request and notification of the child.
 * @property {(text: string) => void} log Hears what the child writes to standard error.
 * @property {(cause: string) => void} end Hears that the child has ended unasked, or could not start.
 */

export class Connection {
  #child;
  #listener;
  /** @type {Map<number, {resolve: (result: unknown) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #isClosed = false;
  /** @type {Buffer[]} The output that is no whole message yet. It is joined only when enough of it has come. */
  #chunks = [];
  #bytesHeld = 0;
  #bytesNeeded = 0;

  /**
   * @param {string} command
   * @param {string[]} args
   * @param {Listener} listener
   */
  constructor(command, args, listener) {
    this.#listener = listener;
    this.#child = spawn(command, args);
    this.#child.on("error", (error) => this.#fail(`could not be started: ${error.message}`));
    this.#child.on("exit", (status, signal) => this.#fail(`ended with ${signal ?? `status ${status}`}`));
    // A write fails when the child has ended, which one of the events above reports.
    this.#child.stdin.on("error", () => {});
    this.#child.stdout.on("data", (chunk) => this.#read(chunk));
    this.#child.stderr.setEncoding("utf8").on("data", listener.log);
  }

  get isClosed() {
    return this.#isClosed;
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<unknown>}
   */
  request(method, params) {
    if (this.#isClosed) return Promise.reject(new Error("limn is not running"));
    const id = ++this.#lastId;
    this.#write({ id, method, params });
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  }

  /**
   * @param {string} method
   * @param {object} [params]
   */
  notify(method, params) {
    this.#write({ method, params });
  }

  /** Ends the child's input, on which limn exits, and fails the requests that have no answer. */
  close() {
    this.#isClosed = true;
    this.#child.stdin.end();
    for (const { reject } of this.#unanswered.values()) reject(new Error("limn is not running"));
    this.#unanswered.clear();
  }

  /** @param {string} cause */
  #fail(cause) {
    if (this.#isClosed) return;
    this.close();
    this.#listener.end(cause);
  }

  /** @param {object} message */
  #write(message) {
    if (this.#isClosed) return;
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}${HEADER_END}${body}`);
  }

  /** @param {Buffer} chunk */
  #read(chunk) {
    if (this.#isClosed) return;
    this.#chunks.push(chunk);
    this.#bytesHeld += chunk.length;
    if (this.#bytesHeld < this.#bytesNeeded) return;
    try {
      const rest = this.#receiveWholeMessages(Buffer.concat(this.#chunks));
      this.#chunks = [rest];
      this.#bytesHeld = rest.length;
    } catch (error) {
      this.#fail(`wrote something that is not LSP: ${error}`);
    }
  }

  /**
   * @param {Buffer} bytes
   * @returns {Buffer} The bytes after the last whole message.
   */
  #receiveWholeMessages(bytes) {
    while (true) {
      const headerLength = bytes.indexOf(HEADER_END);
      this.#bytesNeeded = 0;
      if (headerLength < 0) return bytes;
      const length = /Content-Length: (\d+)/.exec(bytes.toString("latin1", 0, headerLength));
      if (!length) throw new Error("a header has no length");
      const bodyStart = headerLength + HEADER_END.length;
      this.#bytesNeeded = bodyStart + Number(length[1]);
      if (bytes.length < this.#bytesNeeded) return bytes;
      this.#receive(JSON.parse(bytes.toString("utf8", bodyStart, this.#bytesNeeded)));
      bytes = bytes.subarray(this.#bytesNeeded);
    }
  }

  /** @param {{id?: number, method?: string, params?: unknown, result?: unknown, error?: {message: string}}} message */
  #receive({ id, method, params, result, error }) {
    if (method !== undefined) {
      // The only request that this client invites is a refresh, whose result is null.
      if (id !== undefined) this.#write({ id, result: null });
      this.#listener.message(method, params);
    } else if (id !== undefined) {
      const request = this.#unanswered.get(id);
      this.#unanswered.delete(id);
      if (error) request?.reject(new Error(error.message));
      else request?.resolve(result);
    }
  }
}
