// What build.js fills in.
declare const COMPRESSED_WASM: string;
declare const WORKER_SOURCE: string;
declare const EXAMPLES: string[];
