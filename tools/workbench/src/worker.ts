// Runs the compiler away from the page's thread, so that no input can freeze the page.
import { Engine } from "../../../compiler/js/src/engine.js";
import type { Content } from "./model.js";

export interface Call {
  id: number;
  files: [string, Content | undefined][];
  operation: string;
  options: object;
}

async function start(): Promise<Engine> {
  const text = atob(COMPRESSED_WASM);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  const wasm = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  return new Engine(await WebAssembly.compile(await wasm.arrayBuffer()));
}

const started = start();
started.catch(reportError);

onmessage = async ({ data: { id, files, operation, options } }: MessageEvent<Call>) => {
  const engine = await started;
  for (const [path, content] of files) engine.put(path, content);
  postMessage({ id, result: await engine.call(operation, options) });
};
