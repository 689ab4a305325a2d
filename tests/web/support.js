import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const native = process.env.RULEPACK ?? join(root, "build/release/bin/rulepack");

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
