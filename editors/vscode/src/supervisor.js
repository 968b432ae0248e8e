// Starts limn when it is needed, and again when it has ended.
import * as vscode from "vscode";
import { Daemon } from "./daemon.js";

/** After this many ends within `FAILURE_WINDOW_MILLISECONDS`, limn stays off until the user restarts it. */
const FAILURE_LIMIT = 3;
const FAILURE_WINDOW_MILLISECONDS = 60_000;

export class Supervisor {
  #bundledCommand;
  #output = vscode.window.createOutputChannel("limn");
  /** @type {vscode.EventEmitter<void>} */
  #staleness = new vscode.EventEmitter();
  /** @type {Daemon | undefined} */
  #daemon;
  /** @type {number[]} */
  #failureTimes = [];

  /** Fires when the tokens that VS Code holds are out of date. */
  onStale = this.#staleness.event;

  /** @param {string} bundledCommand */
  constructor(bundledCommand) {
    this.#bundledCommand = bundledCommand;
  }

  get running() {
    return this.#daemon;
  }

  /** @returns {Daemon | undefined} Nothing if limn has failed too often. */
  start() {
    if (this.#daemon || this.#failureTimes.length >= FAILURE_LIMIT) return this.#daemon;
    const command = vscode.workspace.getConfiguration("limn").get("path", "") || this.#bundledCommand;
    this.#daemon = new Daemon(command, {
      refresh: () => this.#staleness.fire(),
      log: (text) => this.#output.append(text),
      warn: (message) => this.#warn(message),
      end: (cause) => this.#recover(`${command} ${cause}`),
    });
    return this.#daemon;
  }

  restart() {
    this.#failureTimes = [];
    this.#stop();
  }

  dispose() {
    this.#daemon?.dispose();
    this.#staleness.dispose();
    this.#output.dispose();
  }

  /** VS Code then asks for tokens again, which starts the next limn. */
  #stop() {
    this.#daemon?.dispose();
    this.#daemon = undefined;
    this.#staleness.fire();
  }

  /** @param {string} cause */
  #recover(cause) {
    const now = Date.now();
    this.#failureTimes = [...this.#failureTimes.filter((time) => now - time < FAILURE_WINDOW_MILLISECONDS), now];
    this.#output.append(`${cause}\n`);
    this.#stop();
    if (this.#failureTimes.length < FAILURE_LIMIT) return;
    this.#warn(`${cause}. The output channel "limn" has more, and the command "limn: Restart" tries again.`);
  }

  /** @param {string} message */
  #warn(message) {
    // A notification turns `[text](command:…)` into a link that runs a command, and a message can quote a file's name.
    vscode.window.showWarningMessage(`limn: ${message.replaceAll("](", "] (")}`);
  }
}
