import { Engine } from "./engine.js";
import type {
  Census,
  Comparison,
  CompletionList,
  Content,
  Cursor,
  Explanation,
  Hover,
  NewProject,
  Options,
  Result,
  Summary,
} from "./types.js";

/**
 * The compiler, over files in memory. It keeps a baseline until one of its files changes, so later
 * calls are faster than the first. Each operation is the command of the same name, but for
 * `starter`, which is `new`, `fix`, which is `check --fix`, and the two that serve an editor.
 *
 * An input is the path of a mod, pack or save, or else a link, a stamp or a ruleset hash.
 */
export class Compiler {
  readonly #engine: Engine;

  /** Takes the `WebAssembly.Module` of rulepack.wasm, which `createCompiler` finds for you. */
  constructor(module: object) {
    this.#engine = new Engine(module);
  }

  /** Adds or replaces a file. Its folders exist by implication. */
  write(path: string, content: Content): void {
    this.#engine.put(path, content);
  }

  remove(path: string): void {
    this.#engine.put(path, undefined);
  }

  /**
   * Works out a schema for a folder of data, or for one file. `files` has the schema and
   * `rulepack.yaml` by name, for you to write.
   */
  init(data: string, options: { name?: string } = {}): Promise<Result<NewProject>> {
    return this.#call("init", [data], options);
  }

  check(mods: string[], options: Options = {}): Promise<Result<Summary>> {
    return this.#call("check", mods, options);
  }

  /** Works out the safe fixes. `files` has the new text of each file that changes, for you to write. */
  fix(mods: string[], options: Options = {}): Promise<Result<{ files: Record<string, string>; diff: string }>> {
    return this.#call("fix", mods, options);
  }

  /** `bytes` is the pack. */
  build(mods: string[], options: Options = {}): Promise<Result<Summary & { bytes: Uint8Array }>> {
    return this.#call("build", mods, options);
  }

  /** `bytes` is the pack. */
  reproduce(input: string, options: Options = {}): Promise<Result<Summary & { bytes: Uint8Array }>> {
    return this.#call("reproduce", [input], options);
  }

  info(input: string, options: Options = {}): Promise<Result<Summary>> {
    return this.#call("info", [input], options);
  }

  /** Groups the saves in those files and folders by ruleset. */
  saves(paths: string[], options: Options & { against?: string } = {}): Promise<Result<Census>> {
    return this.#call("saves", paths, options);
  }

  verify(packs: string[]): Promise<Result<{ packs: { file: string; ruleset: string }[] }>> {
    return this.#call("verify", packs, {});
  }

  /** Text comes as UTF-8. For a pack's files, open the pack with the package `rulepack`. */
  dump(
    input: string,
    options: Options & { to?: "json" | "yaml" | "xlsx" | "flatbuffer" | "pot"; language?: string; canonical?: boolean; gameplay?: boolean } = {},
  ): Promise<Result<{ bytes: Uint8Array }>> {
    return this.#call("dump", [input], options);
  }

  stamp(input: string, options: Options & { portable?: boolean; mods?: boolean } = {}): Promise<Result<{ stamp: string; mod_list?: string }>> {
    return this.#call("stamp", [input], options);
  }

  explain(input: string, path: string, options: Options = {}): Promise<Result<Explanation>> {
    return this.#call("explain", [input, path], options);
  }

  /** One input alone is compared with its baseline. */
  diff(
    inputs: [string] | [string, string],
    options: Options & { format?: "text" | "markdown" | "html" } = {},
  ): Promise<Result<Comparison>> {
    return this.#call("diff", inputs, options);
  }

  convert(
    inputs: string[],
    to: "json" | "yaml" | "link" | "pot",
    options?: Options & { seed?: string },
  ): Promise<Result<{ mod: string }>>;
  convert(inputs: string[], to: "unciv", options?: Options): Promise<Result<{ files: Record<string, string> }>>;
  convert(inputs: string[], to: string, options: Options = {}): Promise<Result<object>> {
    return this.#call("convert", inputs, { ...options, to });
  }

  /** A JSON Schema for mods. */
  schema(options: Options & { syntax?: "json" | "yaml" } = {}): Promise<Result<{ text: string }>> {
    return this.#call("schema", [], { ...options, yaml: options.syntax === "yaml" });
  }

  /** A mod to start from, as the command `new` writes it. */
  starter(options: Options = {}): Promise<Result<{ text: string }>> {
    return this.#call("new", [], options);
  }

  /** What the language server would offer at the cursor. */
  complete(mods: string[], cursor: Cursor, options: Options = {}): Promise<Result<{ completions: CompletionList }>> {
    return this.#call("complete", mods, { ...options, ...cursor });
  }

  /** What the language server would say of the text at the cursor. */
  hover(mods: string[], cursor: Cursor, options: Options = {}): Promise<Result<{ hover: Hover | null }>> {
    return this.#call("hover", mods, { ...options, ...cursor });
  }

  #call<Members>(operation: string, inputs: string[], options: object): Promise<Result<Members>> {
    return this.#engine.call(operation, { ...options, inputs });
  }
}
