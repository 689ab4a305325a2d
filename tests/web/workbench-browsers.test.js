// The workbench's main paths in Firefox and WebKit. Playwright drives only its own builds of those, so these use WebDriver.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, Key, until } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";

import { built, data, hashOf, isStored, scratch, zipOf } from "./support.js";

const address = pathToFileURL(built(".html")).href;
const folder = scratch();
const browsers = {
  Firefox: [
    process.env.GECKODRIVER ?? "geckodriver",
    { browserName: "firefox", "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr", prefs: { "browser.download.folderList": 2, "browser.download.dir": folder } } },
  ],
  WebKit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

for (const [name, [program, capabilities]] of Object.entries(browsers)) {
  describe(name, () => {
    const service = new DriverService.Builder(program).setLoopback(true).build();
    let driver;
    before(async () => {
      driver = await new Builder().usingServer(await service.start()).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1200, height: 860 });
    });
    after(() => driver?.quit().finally(() => service.kill()));

    const find = (path) => driver.wait(until.elementLocated(By.xpath(path)), 20_000);
    const see = (text) => find(`//body//*[not(self::script)][text()[contains(., "${text}")]]`);
    const labelled = (label) => find(`//*[@aria-label="${label}"]`);
    const click = async (found) => {
      const element = await found;
      // WebKit's driver does not scroll a form to its menus.
      await driver.executeScript((each) => each.closest("select")?.scrollIntoView({ block: "center" }), element);
      await element.click();
    };
    const go = (screen) => click(find(`//nav/button[@title="${screen}"]`));
    const press = async (...keys) => (await driver.switchTo().activeElement()).sendKeys(...keys);
    const hasText = async (wanted) => {
      await go("Text");
      const text = () => driver.executeScript(() => [...document.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n"));
      await driver.wait(async () => (await text()) === wanted, 10_000).catch(async () => assert.equal(await text(), wanted));
    };
    const bring = async (name, bytes) => {
      writeFileSync(join(folder, name), bytes);
      await go("Start");
      await (await find('//input[@type="file"]')).sendKeys(join(folder, name));
    };
    const stored = () => driver.wait(() => driver.executeScript(isStored), 10_000);
    const start = async () => {
      await driver.get(address);
      await find("//h2");
    };

    test("a cell is edited key by key, undone, redone and kept over a reload", async () => {
      const mod = "name: Mine # keep me\nunits:\n  archer: &keen {cost: 25} # cheap\n  scout: {<<: *keen}\n";
      const edited = "name: Mine # keep me\nunits:\n  archer: &keen {cost: 250} # cheap\n  scout: {cost: 25, <<: *keen}\n";
      await start();
      await bring("mine.yaml", mod);
      await see("What the mod does");
      await go("Rules");
      await click(labelled("Cost of Archer: 25, was 40"));
      await press("250", Key.ENTER);
      await labelled("Cost of Archer: 250, was 40");
      await hasText(edited);
      await click(labelled("Undo"));
      await hasText(mod);
      await click(labelled("Redo"));
      await go("Rules");
      await click(labelled("Moves of Archer: 2"));
      await press("99", Key.ENTER);
      await see("must be from 1 to 10");
      await stored();
      await driver.navigate().refresh();
      await labelled("Moves of Archer: 99, refused");
      await hasText(edited);
    });

    test("two tabs follow each other", async () => {
      await start();
      await bring("shared.yaml", "name: Shared\n");
      await see("What the mod does");
      await stored();
      const first = await driver.getWindowHandle();
      await driver.switchTo().newWindow("tab");
      await start();
      await click(find('//button[strong="Shared"]'));
      await click(labelled("Cost of Archer: 40"));
      await press("+10%", Key.ENTER);
      await labelled("Cost of Archer: 44, was 40");
      await stored();
      await driver.close();
      await driver.switchTo().window(first);
      await hasText("name: Shared\n\nunits:\n  archer: {cost: 44}\n");
    });

    test("a studio's game opens with its pictures, a form edits it, and the download has the command's hash", async () => {
      await start();
      await bring("dungeon.zip", zipOf("dungeon", "dungeon/"));
      await click(find('//button[.//strong[starts-with(., "Goblin")]]'));
      await driver.wait(async () => (await (await find('//img[@alt="Sprite"]')).getProperty("naturalWidth")) === 16, 10_000);
      await click(find('//select[@aria-label="Power"]/option[.="Summon"]'));
      await click(find('//select[@aria-label="Creature"]/option[contains(., "newt")]'));
      await labelled("Open newt");
      const mod = "name: My mod\n\ncreatures:\n  goblin: {power: {Summon: {creature: newt}}}\n";
      await hasText(mod);
      writeFileSync(join(folder, "mod.yaml"), mod);
      const hash = hashOf("--game", data("dungeon/dungeon.fbs"), "--baseline", data("dungeon/baseline.yaml"), join(folder, "mod.yaml"));
      await go("Share");
      await click(find('//button[strong="Pack"]'));
      await see(`gives the rules ${hash.slice(0, 8)}`);
    });
  });
}
