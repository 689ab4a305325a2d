// The other side of module.cpp: calls into one instance of the WebAssembly module.
import type { Exports, Glue } from "rulepack-glue";

export function instantiate(glue: Glue, module: WebAssembly.Module): Promise<Exports> {
  return new Promise((resolve, reject) => {
    glue({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then(done).catch(reject);
        return {};
      },
      printErr() {}, // Whatever it would print is also thrown.
    }).then(resolve, reject);
  });
}

export function withText<Result>(exports: Exports, text: string, call: (address: number) => Result): Result {
  const address = exports.stringToNewUTF8(text);
  const result = call(address);
  exports._free(address);
  return result;
}

function pass(exports: Exports, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const address = exports._rulepack_reserve(bytes.length); // This may replace HEAPU8.
  exports.HEAPU8.set(bytes, address);
}

export function putFile(exports: Exports, path: string, content: string | Uint8Array | undefined): void {
  if (content !== undefined) pass(exports, content);
  withText(exports, path, (address) =>
    content === undefined ? exports._rulepack_remove(address) : exports._rulepack_write(address),
  );
}

export function perform(exports: Exports, operation: string, json: string): object {
  pass(exports, json);
  const reply = JSON.parse(
    exports.UTF8ToString(withText(exports, operation, (address) => exports._rulepack_perform(address))),
  ) as object;
  const start = exports._rulepack_bytes();
  return start === 0 ? reply : { ...reply, bytes: exports.HEAPU8.slice(start, start + exports._rulepack_size()) };
}
