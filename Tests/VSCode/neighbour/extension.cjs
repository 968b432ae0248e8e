// Stands for the extension of Ruby and Lua. For the check, it also opens each file of the workspace in a column of its
// own, and changes settings.
// @ts-nocheck: vscode.d.ts describes only the API that limn's own extension uses.
const fs = require("node:fs");
const os = require("node:os");
const vscode = require("vscode");

const legend = new vscode.SemanticTokensLegend(["number"]);

/** Colours the word `neighbour` as a number. */
function provideDocumentSemanticTokens(document) {
  const builder = new vscode.SemanticTokensBuilder(legend);
  const position = document.positionAt(document.getText().indexOf("neighbour"));
  builder.push(document.getWordRangeAtPosition(position), "number");
  return builder.build();
}

/** Applies the settings in a file that the check leaves in the home folder, and removes the file. */
function takeSettings() {
  const path = `${os.homedir()}/new-settings.json`;
  if (!fs.existsSync(path)) return;
  const settings = JSON.parse(fs.readFileSync(path, "utf8"));
  fs.rmSync(path);
  for (const [name, value] of Object.entries(settings)) {
    vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Global);
  }
}

exports.activate = async () => {
  setInterval(takeSettings, 100);

  // VS Code favours the last provider to register, so this is the order in which limn is at a disadvantage.
  await vscode.extensions.getExtension("limn.limn")?.activate();
  vscode.languages.registerDocumentSemanticTokensProvider(["ruby", "lua"], { provideDocumentSemanticTokens }, legend);

  const folder = vscode.workspace.workspaceFolders[0].uri;
  const names = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name).sort();
  await vscode.commands.executeCommand("workbench.action.closeSidebar");
  for (const [index, name] of names.entries()) {
    await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, name), { viewColumn: index + 1, preview: false });
  }
};
