import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build", "**/dist"] },
  js.configs.recommended,
  { files: ["**/*.{ts,tsx}"], extends: [typescript.configs.strict] },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["runtime/js/example/*.js", "tests/web/*.js", "tools/benchmarks/workbench.js"], languageOptions: { globals: globals.browser } },
);
