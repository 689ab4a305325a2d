// Starts the language server, which decides for itself which files are mods.
import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  client = new LanguageClient(
    "rulepack",
    {
      // The editor's own program serves as Node, so nothing else need be installed.
      command: process.execPath,
      args: [context.asAbsolutePath("dist/rulepack.cjs"), "lsp"],
      options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
    },
    {
      documentSelector: [
        ...["file", "untitled"].flatMap((scheme) => ["yaml", "json", "jsonc"].map((language) => ({ scheme, language }))),
        // The editor has no language of its own for gettext files.
        { scheme: "file", pattern: "**/lang/*.po" },
      ],
      initializationOptions: () => workspace.getConfiguration("rulepack"),
      synchronize: { configurationSection: "rulepack" },
    },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
