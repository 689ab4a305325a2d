// Compiles rulepack.wasm, for both entries of the package.
import { Compiler } from "./compiler.js";

/** `read` gives the file beside the package's code, which a bundler may have left behind. */
export async function loadCompiler(
  wasm: ArrayBuffer | ArrayBufferView | undefined,
  read: () => Promise<BufferSource>,
): Promise<Compiler> {
  if (wasm) return new Compiler(await WebAssembly.compile(wasm as BufferSource));
  try {
    return new Compiler(await WebAssembly.compile(await read()));
  } catch (cause) {
    throw new Error(
      `rulepack.wasm could not be loaded from beside the compiler's code. If your bundler does not copy that file, ` +
        `load @rulepack/compiler/rulepack.wasm yourself, and give its bytes to createCompiler. The cause: ${String(cause)}`,
      { cause },
    );
  }
}
