// The types of the part of VS Code's API that the extension uses. They are for the type checker alone.

export interface Disposable {
  dispose(): void;
}
export type Event<Value> = (listener: (value: Value) => void) => Disposable;

export class EventEmitter<Value> {
  readonly event: Event<Value>;
  fire(value: Value): void;
  dispose(): void;
}
export class CancellationError extends Error {}

export interface Uri {
  readonly scheme: string;
  toString(): string;
}
export interface Position {
  readonly line: number;
  readonly character: number;
}
export interface Range {
  readonly start: Position;
  readonly end: Position;
}
export interface TextDocument {
  readonly uri: Uri;
  readonly languageId: string;
  readonly version: number;
  readonly isClosed: boolean;
  getText(): string;
}
export interface TextDocumentChangeEvent {
  readonly document: TextDocument;
  readonly contentChanges: readonly { readonly range: Range; readonly text: string }[];
}

export class SemanticTokensLegend {
  constructor(tokenTypes: string[], tokenModifiers: string[]);
  readonly tokenTypes: string[];
}
export interface SemanticTokens {
  readonly data: Uint32Array;
}
export class SemanticTokensBuilder {
  push(line: number, character: number, length: number, type: number, modifiers: number): void;
  build(): SemanticTokens;
}
export interface DocumentSemanticTokensProvider {
  onDidChangeSemanticTokens?: Event<void>;
  provideDocumentSemanticTokens(document: TextDocument): Promise<SemanticTokens | null>;
}

export interface ExtensionContext {
  readonly subscriptions: Disposable[];
  asAbsolutePath(path: string): string;
}
/** An entry of `contributes.grammars` in an extension's manifest. VS Code's API gives it no name. */
export interface GrammarContribution {
  language?: string;
  scopeName: string;
  path: string;
  injectTo?: string[];
}

export const commands: {
  registerCommand(name: string, run: () => void): Disposable;
  executeCommand(name: string, ...args: unknown[]): PromiseLike<unknown>;
};
export const extensions: {
  readonly all: readonly {
    readonly id: string;
    readonly extensionPath: string;
    readonly packageJSON: { contributes?: { grammars?: GrammarContribution[] } };
  }[];
  readonly onDidChange: Event<void>;
};
export const languages: {
  registerDocumentSemanticTokensProvider(
    selector: string[],
    provider: DocumentSemanticTokensProvider,
    legend: SemanticTokensLegend,
  ): Disposable;
};
export const window: {
  readonly visibleTextEditors: readonly { readonly document: TextDocument; readonly visibleRanges: readonly Range[] }[];
  createOutputChannel(name: string): Disposable & { append(text: string): void };
  showWarningMessage(message: string): PromiseLike<unknown>;
};
export const workspace: {
  readonly isTrusted: boolean;
  readonly workspaceFolders: readonly { readonly uri: Uri; readonly name: string }[] | undefined;
  readonly onDidChangeTextDocument: Event<TextDocumentChangeEvent>;
  readonly onDidCloseTextDocument: Event<TextDocument>;
  readonly onDidGrantWorkspaceTrust: Event<void>;
  readonly onDidChangeConfiguration: Event<{ affectsConfiguration(section: string): boolean }>;
  getConfiguration(section: string, scope?: TextDocument): { get<Value>(name: string, fallback: Value): Value };
};
