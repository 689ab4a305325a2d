// Every screen at each size and in each colour scheme. With SCREENSHOTS set to a folder, these leave a picture of each there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, file, open, phone } from "./page.js";
import { data, rulepack, scratch } from "./support.js";

const kings = data("tessera4x/mods/river-kings.yaml");
const landscape = { ...phone, viewport: { width: 667, height: 375 } };

for (const [size, device, colorScheme] of [
  ["phone", phone, "light"],
  ["phone", phone, "dark"],
  ["desktop", desktop, "light"],
  ["desktop", desktop, "dark"],
  ["landscape", landscape, "light"],
]) {
  test(`every screen is accessible on a ${size}, in ${colorScheme} colours`, async (t) => {
    const { page, button, field, go, see, paste, bring, bringFolder, search, rest, isAccessible } = await open(t, { ...device, colorScheme });
    const check = async (name) => {
      await rest();
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${size}-${colorScheme}-${name}.png`) });
      await isAccessible();
    };
    await paste('{"format": "tessera4x-mod/1", "name": "Giants", "units": {"scuot": {"cost": 5}, "Worker": {"moves": 40}}}');
    await page.locator(".cm-content").press("Control+f");
    await check("text");
    await go("Start");
    await check("start");
    await button(/Example: River Kings/).click();
    await see("What the mod does");
    await check("changes");
    if (device !== desktop) await page.getByText("Plot the balance").click();
    await check("plot");
    await search("food");
    await field("Choose Granary").check();
    await check("list");
    if (device !== desktop) await button("Show as a table").click();
    await button(/^Yields: food of Granary/).click();
    await check("rules");
    await go("Share");
    await see("Play now");
    await check("share");
    await go("Stack");
    await bring([file("age-of-sail.json", readFileSync(data("tessera4x/mods/age-of-sail.json"))), file("famine.yaml", "name: Famine\nbuildings: {granary: {food: 1}}")]);
    await see("wins over");
    await check("stack");
    await go("Saves");
    await bring(file("turn-212.sav", rulepack("stamp", "--portable", kings)));
    await see("From your mod");
    await check("saves");
    await bringFolder(data("dungeon"));
    await button(/^Warden|^The Warden/).click();
    await field("Health").fill("9000");
    await field("Health").press("Enter");
    await check("form");
    // The table's scrolling relies on one height for all rows.
    if (device === desktop) assert.equal((await page.locator("tr.line").first().boundingBox()).height, 60);
    await button("Remove").click();
    await go("Share");
    await button(/^Workbook/).click();
    await see("is not exactly your mod");
    await check("shortfall");
    const report = join(scratch(), "report.html");
    rulepack("diff", data("dungeon/mods/deep-frost.yaml"), "--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/rules"), "--format", "html", "-o", report);
    await page.goto(`file://${report}`);
    await check("report");
  });
}

test("a tap on the last row in view edits it at once", async (t) => {
  const { page, go } = await open(t, { ...desktop, hasTouch: true });
  await go("Rules");
  const { y, height } = await page.locator(".grid").boundingBox();
  const { x } = await page.locator("td.number").first().boundingBox();
  await page.touchscreen.tap(x + 30, y + height - 22);
  assert.match(await page.locator("td input").getAttribute("aria-label"), /^Cost of/);
});
