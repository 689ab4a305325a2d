// What build.js fills in.
declare const COMPRESSED_WASM: string;
declare const WORKER_SOURCE: string;
/** The built-in game that the page starts on. */
declare const HOME: { id: string; title: string; examples: { name: string; description: string; text: string }[] };
