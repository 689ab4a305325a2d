// The package's entry for Node, whose fetch reads no files.
import { readFile } from "node:fs/promises";

import { Compiler } from "./compiler.js";

export { Compiler };

export async function createCompiler(wasm?: BufferSource): Promise<Compiler> {
  return new Compiler(await WebAssembly.compile(wasm ?? (await readFile(new URL("rulepack.wasm", import.meta.url)))));
}
