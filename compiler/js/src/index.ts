// The package's entry for browsers and workers.
import { Compiler } from "./compiler.js";
import { loadCompiler } from "./load.js";

export { Compiler };
export type * from "./types.js";

/** It loads the rulepack.wasm beside this file, unless it is given that file's bytes. */
export function createCompiler(wasm?: ArrayBuffer | ArrayBufferView): Promise<Compiler> {
  return loadCompiler(wasm, async () => (await fetch(new URL("rulepack.wasm", import.meta.url))).arrayBuffer());
}
