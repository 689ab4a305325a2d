// tools/test-release runs this in the folder where it has published the page and built glacier.rulepack.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { desktop, open } from "../web/page.js";

test("the published page builds the command's pack from a mod's folder", async (t) => {
  const { bringFolder, download, go } = await open(t, desktop, { url: pathToFileURL("published.html").href });
  await bringFolder("dungeon/mods/glacier");
  await go("Share");
  assert.ok((await download(/^Pack/)).equals(readFileSync("glacier.rulepack")));
});
