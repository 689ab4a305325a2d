// The package's entry for Node, whose fetch reads no files.
import { readFile } from "node:fs/promises";

import { Compiler } from "./compiler.js";
import { loadCompiler } from "./load.js";

export { Compiler };

export function createCompiler(wasm?: ArrayBuffer | ArrayBufferView): Promise<Compiler> {
  return loadCompiler(wasm, () => readFile(new URL("rulepack.wasm", import.meta.url)));
}
