// The code that Emscripten generates. tools/web puts it in place of these two names.
declare module "rulepack-glue" {
  export interface Exports {
    HEAPU8: Uint8Array;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _free(address: number): void;
    _rulepack_reserve(size: number): number;
    _rulepack_write(path: number): void;
    _rulepack_remove(path: number): void;
    _rulepack_perform(operation: number): number;
    _rulepack_bytes(): number;
    _rulepack_size(): number;
    _rulepack_command(process: number): number;
  }

  export type Glue = (settings: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
    printErr?(text: string): void;
  }) => Promise<Exports>;
}

declare module "rulepack-glue/library" {
  const glue: import("rulepack-glue").Glue;
  export default glue;
}

declare module "rulepack-glue/command" {
  const glue: import("rulepack-glue").Glue;
  export default glue;
}
