import { execFileSync } from "node:child_process";
import { zipSync } from "fflate";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const native = process.env.RULEPACK ?? join(root, "build/release/bin/rulepack");
export const data = (path) => join(root, "data", path);
export const rulepack = (...words) => execFileSync(native, words, { encoding: "utf8", stdio: "pipe" });
export const hashOf = (...words) => JSON.parse(rulepack("check", ...words, "--format", "json")).ruleset;

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "rulepack-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function built(extension) {
  return join(root, "build/web", readdirSync(join(root, "build/web")).find((name) => name.endsWith(extension)));
}

export function nativePack(...words) {
  return execFileSync(native, ["build", ...words, "-o", "-"], { cwd: root, stdio: "pipe" });
}

export function zipOf(folder, prefix, more = {}) {
  const names = readdirSync(data(folder), { recursive: true }).filter((name) => statSync(data(`${folder}/${name}`)).isFile());
  return zipSync({ ...Object.fromEntries(names.map((name) => [prefix + name, readFileSync(data(`${folder}/${name}`))])), ...more });
}

// This runs in the page, which asks before it is left for as long as a draft is not stored.
export const isStored = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
