// What build.js fills in.
declare const COMPRESSED_WASM: string;
declare const WORKER_SOURCE: string;
declare const EXAMPLES: { name: string; description: string; text: string }[];
