// The extension for VS Code, with stand-ins for the editor and its language client. The server that
// it names is the real one, from tools/vscode/dist.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";

import { transformSync } from "esbuild";
import { createMessageConnection } from "vscode-jsonrpc/node.js";

import { root, scratch } from "./support.js";

const home = join(root, "tools/vscode");
const manifest = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
const declared = Object.entries(manifest.contributes.configuration.properties);

// Loads the extension. `settings` are the user's, by their full names, and may change later.
function load(settings = {}) {
  const clients = [];
  class LanguageClient {
    calls = [];
    constructor(id, server, options) {
      clients.push(Object.assign(this, { id, server, options }));
    }
    async start() {
      this.calls.push("start");
    }
    async stop() {
      this.calls.push("stop");
    }
  }
  const getConfiguration = (section) =>
    Object.fromEntries(
      declared
        .filter(([name]) => name.startsWith(`${section}.`))
        .map(([name, property]) => [name.slice(section.length + 1), settings[name] ?? property.default]),
    );
  const imports = { vscode: { workspace: { getConfiguration } }, "vscode-languageclient/node": { LanguageClient } };
  const { code } = transformSync(readFileSync(join(home, "extension.ts"), "utf8"), { loader: "ts", format: "cjs" });
  const module = {};
  compileFunction(code, ["module", "require"])(module, (name) => imports[name]);
  const { activate, deactivate } = module.exports;
  return { clients, deactivate, activate: () => activate({ asAbsolutePath: (path) => join(home, path) }) };
}

// The codes that the extension's server marks in a file, when it is started as the editor would.
async function marks(t, settings, file, text) {
  const extension = load(settings);
  await extension.activate();
  const [{ server, options }] = extension.clients;
  const cwd = scratch();
  const child = spawn(server.command, server.args, { ...server.options, cwd, stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  child.on("close", () => connection.dispose()); // That rejects any request which still waits.
  t.after(() => child.kill());
  let codes;
  connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => {
    codes = diagnostics.map(({ code }) => code);
  });
  connection.listen();
  await connection.sendRequest("initialize", {
    rootUri: pathToFileURL(root).href,
    initializationOptions: options.initializationOptions(),
  });
  const uri = pathToFileURL(join(cwd, file)).href;
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, text } });
  await connection.sendRequest("shutdown");
  const [[status]] = await Promise.all([once(child, "close"), connection.sendNotification("exit")]);
  assert.equal(status, 0);
  return codes;
}

test("the extension runs its server with the editor's own Node, and stops it", async () => {
  const extension = load();
  await extension.deactivate();
  await extension.activate();
  assert.equal(extension.clients.length, 1);
  const [{ server, calls }] = extension.clients;
  assert.equal(server.command, process.execPath);
  assert.deepEqual(server.args, [join(home, "dist/rulepack.cjs"), "lsp"]);
  assert.equal(server.options.env.ELECTRON_RUN_AS_NODE, "1");
  assert.equal(server.options.env.PATH, process.env.PATH);
  assert.deepEqual(calls, ["start"]);
  await extension.deactivate();
  assert.deepEqual(calls, ["start", "stop"]);
});

test("it serves each language that wakes it, in saved and in new files", async () => {
  const extension = load();
  await extension.activate();
  const served = extension.clients[0].options.documentSelector;
  for (const wanted of ["file", "untitled"]) {
    const events = served.filter(({ scheme }) => scheme === wanted).map(({ language, pattern }) => (language ? `onLanguage:${language}` : `workspaceContains:${pattern}`));
    assert.deepEqual(events, manifest.activationEvents.filter((event) => wanted === "file" || event.startsWith("onLanguage:")));
  }
  assert.ok(existsSync(join(home, manifest.main)));
});

test("it passes on the settings as they are at each start, and their changes", async () => {
  const settings = {};
  const extension = load(settings);
  await extension.activate();
  const { options } = extension.clients[0];
  assert.deepEqual(options.initializationOptions(), { game: "", baseline: "", assets: "", uniques: "" });
  settings["rulepack.game"] = "unciv";
  assert.equal(options.initializationOptions().game, "unciv");
  assert.equal(options.synchronize.configurationSection, "rulepack");
});

test("its server works with the defaults, and heeds each setting", async (t) => {
  assert.deepEqual(await marks(t, {}, "m.yaml", "name: M\nunits: {scout: {moves: 99}}"), ["out-of-range"]);
  const dungeon = { "rulepack.game": "data/dungeon/dungeon.fbs", "rulepack.baseline": "data/dungeon/baseline.yaml" };
  assert.deepEqual(await marks(t, dungeon, "m.yaml", "name: M\ncreatures: {newt: {health: 0}}"), ["out-of-range"]);
  const withArt = { ...dungeon, "rulepack.assets": "data/dungeon/assets" };
  assert.deepEqual(await marks(t, withArt, "m.yaml", "name: M\ncreatures: {newt: {sprite: eft.png}}"), ["missing-file"]);
  const islets = { "rulepack.baseline": "data/unciv/Islets", "rulepack.uniques": "data/unciv/uniques.md" };
  const hut = '[{"name": "Hut", "cost": 5, "uniques": ["Unbuildable <at hihg tide>"]}]';
  assert.deepEqual(await marks(t, islets, "Huts/jsons/Buildings.json", hut), ["unknown-unique"]);
});
