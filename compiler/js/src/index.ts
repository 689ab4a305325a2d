// The package's entry for browsers and workers.
import { Compiler } from "./compiler.js";

export { Compiler };
export type * from "./types.js";

/** It loads the rulepack.wasm beside this file, unless it is given that file's bytes. */
export async function createCompiler(wasm?: BufferSource): Promise<Compiler> {
  wasm ??= await (await fetch(new URL("rulepack.wasm", import.meta.url))).arrayBuffer();
  return new Compiler(await WebAssembly.compile(wasm));
}
