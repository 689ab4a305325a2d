import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { xxhash128 } from "hash-wasm";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
export const data = (path) => join(repository, "data", path);
export const folder = mkdtempSync(join(tmpdir(), "rulepack-js-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const program = process.env.RULEPACK ? resolve(process.env.RULEPACK) : join(repository, "build/release/bin/rulepack");

export function rulepack(...words) {
  const env = { ...process.env, RULEPACK_STORE: "" };
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", env, maxBuffer: 1 << 28, stdio: "pipe" });
}

let packs = 0;

export function build(...words) {
  const file = join(folder, `${packs++}.rulepack`);
  rulepack("build", ...words, "-o", file);
  return file;
}

export const samples = {
  tessera4x: [data("tessera4x/mods/river-kings.yaml"), data("tessera4x/mods/age-of-sail.json")],
  resources: ["--baseline", data("resources/catalogue"), data("resources/mods/tin-boom.yaml")],
  unciv: ["--baseline", data("unciv/Islets"), data("unciv/mods/Mangroves")],
  dungeon: ["--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/baseline.yaml"), data("dungeon/mods/deep-frost.yaml")],
};

/** Serves the scratch folder on localhost until the test ends. `intercept` may answer first. */
export async function serve(test, intercept = () => false) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    if (intercept(request, response)) return;
    const file = join(folder, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(file)) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Seeded whole numbers below a limit. */
export function random(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

export async function resealed(bytes) {
  bytes.set(Buffer.from(await xxhash128(bytes.subarray(0, -16)), "hex"), bytes.length - 16);
  return bytes;
}
