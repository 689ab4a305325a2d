// A game that has installed both npm packages: node game.js BASELINE_PACK
import { readFileSync } from "node:fs";

import { createCompiler } from "@rulepack/compiler";
import { openPack } from "rulepack";

const compiler = await createCompiler();
compiler.write("baseline.rulepack", readFileSync(process.argv[2]));
compiler.write("bear.yaml", "{name: Bear, creatures: {bear: {name: Eisbär, health: 9}}}");
const { bytes } = await compiler.build(["bear.yaml"], { baseline: "baseline.rulepack" });
const { name, health } = (await openPack(bytes)).rules.creatures.bear;
console.log(`${name} has ${health} health`);
