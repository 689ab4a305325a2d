#!/usr/bin/env node
// The rulepack command, for Node.
import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import glue from "rulepack-glue/command";

import { instantiate, withText } from "./module.js";

async function main(): Promise<number> {
  const exports = await instantiate(glue, await WebAssembly.compile(readFileSync(join(__dirname, "rulepack.wasm"))));
  const words = process.argv.slice(2);
  const description = {
    // The module's paths are those of POSIX, and Windows takes those too.
    words: process.platform === "win32" ? words.map((word) => word.replaceAll("\\", "/")) : words,
    environment: process.env,
    isTerminal: isatty(2) && process.env.TERM !== "dumb",
  };
  return withText(exports, JSON.stringify(description), (address) => exports._rulepack_command(address));
}

main().then(
  (status) => process.exit(status),
  (error: unknown) => {
    writeSync(2, `rulepack: error: the compiler stopped, perhaps for lack of memory: ${String(error)} [internal-error]\n`);
    process.exit(2);
  },
);
