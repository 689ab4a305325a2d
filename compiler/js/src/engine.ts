// Keeps the module alive: an instance that has trapped is replaced, and given its files again.
import type { Exports } from "rulepack-glue";
import glue from "rulepack-glue/library";

import { instantiate, perform, putFile } from "./module.js";
import type { Content, Result } from "./types.js";

export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #files = new Map<string, Content>();
  // Each call brings the files as they were when it was made.
  #changes = new Map<string, Content | undefined>();
  #exports: Exports | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  put(path: string, content: Content | undefined): void {
    this.#changes.set(path, content);
  }

  call<Members>(operation: string, options: object): Promise<Result<Members>> {
    const json = JSON.stringify(options);
    const changes = this.#changes;
    this.#changes = new Map();
    const result = this.#queue.then(() => this.#run(operation, json, changes));
    this.#queue = result;
    return result as Promise<Result<Members>>;
  }

  async #run(operation: string, json: string, changes: Map<string, Content | undefined>): Promise<object> {
    for (const [path, content] of changes) {
      if (content === undefined) this.#files.delete(path);
      else this.#files.set(path, content);
    }
    let file: string | null = null;
    try {
      const pending = this.#exports ? changes : this.#files;
      this.#exports ??= await instantiate(glue, this.#module);
      for (const [path, content] of pending) putFile(this.#exports, (file = path), content);
      file = null;
      return perform(this.#exports, operation, json);
    } catch (error) {
      this.#exports = undefined;
      // A file that does not fit would bring down every later instance too.
      if (file !== null) this.#files.delete(file);
      const [code, message] =
        file === null
          ? ["internal-error", `the compiler stopped, perhaps for lack of memory: ${String(error)}`]
          : ["too-large", "there is not enough memory for this file, so it has been removed"];
      const nowhere = { line: null, column: null, endLine: null, endColumn: null };
      return { ok: false, diagnostics: [{ severity: "error", code, message, path: "", file, ...nowhere }] };
    }
  }
}
