/* global addToLibrary */
// What module.cpp asks of Node. Emscripten copies these into the code that it generates.
addToLibrary({
  rulepack_sleep: (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds),
  rulepack_user_id: () => process.geteuid?.() ?? 0,
});
