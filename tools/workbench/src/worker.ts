// Runs the compiler away from the page's thread, so that no input can freeze the page.
import { Engine } from "../../../compiler/js/src/engine.js";
import { fromBase64 } from "./base64.js";
import type { Content } from "./model.js";

export interface Call {
  id: number;
  files: [string, Content | undefined][];
  /** The draft's text, if it has changed since the last call. */
  draft?: string;
  operation: string;
  options: object;
}

async function start(): Promise<Engine> {
  // WebKit lets the worker of a page that is a file read no Blob.
  const wasm = new Response(new Response(fromBase64(COMPRESSED_WASM)).body?.pipeThrough(new DecompressionStream("gzip")));
  return new Engine(await WebAssembly.compile(await wasm.arrayBuffer()));
}

const started = start();
let draftFile = "draft/mod.yaml";

async function answer({ id, files, draft, operation, options }: Call): Promise<void> {
  const engine = await started;
  for (const [path, content] of files) engine.put(path, content);
  if (draft !== undefined) {
    // A draft may be JSON or YAML, and the compiler goes by a file's name.
    const named = await engine.call<{ name: string }>("fileName", { text: draft });
    engine.put(draftFile, undefined);
    if (named.ok) draftFile = `draft/${named.name}`;
    engine.put(draftFile, draft);
  }
  postMessage({ id, result: await engine.call(operation, { file: draftFile, ...options }) });
}

let lastCall: Promise<unknown> = started.catch(reportError);
onmessage = ({ data }: MessageEvent<Call>) => (lastCall = lastCall.then(() => answer(data)));
