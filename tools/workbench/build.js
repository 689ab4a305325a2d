// Makes one page of everything. Under file:// a page can load no worker or module from a file, so
// the worker is a text in the page, with the compiler compressed inside it.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parse } from "yaml";

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 */
async function bundle(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [`tools/workbench/src/${entry}`],
    alias: { "rulepack-glue/library": "./build/wasm/bin/rulepack-library.cjs" },
    define,
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
  });
  return outputFiles.map((file) => file.text).join("");
}

const wasm = gzipSync(readFileSync("build/wasm/bin/rulepack-command.wasm"), { level: 9 }).toString("base64");
const worker = await bundle("worker.ts", { COMPRESSED_WASM: JSON.stringify(wasm) });
const examples = ["river-kings.yaml", "age-of-sail.json"].map((file) => {
  const text = readFileSync(`data/tessera4x/mods/${file}`, "utf8");
  const { name, description } = parse(text);
  return { name, description, text };
});
const home = { id: "tessera4x", title: "Tessera4X", examples };
const script = await bundle("main.tsx", { WORKER_SOURCE: JSON.stringify(worker), HOME: JSON.stringify(home) });
const style = await bundle("style.css");
const page = readFileSync("tools/workbench/src/index.html", "utf8")
  .replace("/* style */", () => style)
  .replace("/* script */", () => script);
writeFileSync("build/web/index.html", page);
