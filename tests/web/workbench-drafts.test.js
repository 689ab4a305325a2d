// Drafts in several tabs, and with storage that is old, blocked or full.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { desktop, file, open } from "./page.js";
import { data, isStored } from "./support.js";

async function append({ page, go }, words) {
  await go("Text");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(words);
}

test("two tabs follow each other's edits and lists, and a closed tab's edit stays", async (t) => {
  const first = await open(t);
  await first.paste("name: Shared\n");
  const second = await first.anotherTab();
  await second.button(/^Shared/).click();
  await second.field("Search every entry").waitFor();
  await append(second, "# two\n");
  await first.go("Text");
  await first.see("# two");
  await second.paste("name: Other\n");
  await second.stored();
  await second.page.close();
  await append(first, "# one");
  await first.go("Start");
  await first.button(/^Other/).waitFor();
  await first.reload();
  assert.equal(await first.text(), "name: Shared\n# two\n# one");
});

test("a tab that has missed another's edit keeps its own as a copy", async (t) => {
  const deaf = () => {
    BroadcastChannel.prototype.postMessage = () => {};
    for (const name of ["focus", "visibilitychange"]) addEventListener(name, (event) => event.target === window && event.stopImmediatePropagation(), true);
  };
  const first = await open(t, desktop, { prepare: deaf });
  await first.paste("name: Shared\n");
  await first.stored();
  const second = await first.anotherTab();
  await second.button(/^Shared/).click();
  await second.field("Search every entry").waitFor();
  await append(second, "# two");
  await second.stored();
  await append(first, "# one");
  await first.see("Both versions are kept");
  for (const [tab, words] of [[first, "one"], [second, "two"]]) {
    await tab.reload();
    assert.equal(await tab.text(), `name: Shared\n# ${words}`);
  }
});

test("drafts that the page for format version 2 stored open with their games and stacks", async (t) => {
  const { page, button, go, see, text } = await open(t);
  const item = (name, path) => [name, [...readFileSync(data(path))]];
  await page.evaluate(
    async ([schema, rules, mod]) => {
      const put = (database, store, value) =>
        new Promise((done) => {
          const opening = indexedDB.open(database);
          opening.onupgradeneeded = () => opening.result.createObjectStore(store);
          opening.onsuccess = () => (opening.result.transaction(store, "readwrite").objectStore(store).put(value, "1-2").transaction.oncomplete = done);
        });
      const item = ([name, bytes]) => ({ name, files: { [name]: new Uint8Array(bytes) } });
      const game = { items: [item(schema), item(rules)], options: { game: "game/dungeon.fbs", baseline: "game/baseline.yaml", uniques: undefined } };
      await put("rulepack-drafts", "drafts", { id: "1-2", title: "Old", text: '{"format": "dungeon-mod/1", "name": "Old", "floors": 3}', changed: 1 });
      await put("rulepack-settings", "settings", { game, mods: [item(mod)] });
      sessionStorage.setItem("draft", "1-2");
    },
    [item("dungeon.fbs", "dungeon/dungeon.fbs"), item("baseline.yaml", "dungeon/baseline.yaml"), item("deep-frost.yaml", "dungeon/mods/deep-frost.yaml")],
  );
  await page.reload();
  assert.match(await text(), /"floors": 3/);
  await go("Stack");
  await see("Your mod wins over deep-frost.yaml");
  await button("Remove deep-frost.yaml").waitFor();
  await go("Start");
  await button("Delete Old").click();
  await see("Old is deleted");
  await page.reload();
  await see("Make a mod for Tessera4X");
  assert.equal(await button(/^Old/).count(), 0);
});

test("with storage blocked, the page works and says so", async (t) => {
  const block = () => {
    for (const name of ["indexedDB", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  };
  const { button, go, see, paste, text } = await open(t, desktop, { prepare: block });
  await see("This browser is not keeping your work");
  await paste("name: One\n");
  await paste("name: Two\n");
  await go("Start");
  await button(/^One/).click();
  assert.equal(await text(), "name: One\n");
});

test("with storage full, the warning stays until that very draft is kept", async (t) => {
  const fill = () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.text?.includes("Large") && !window.hasRoom) throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  };
  const tab = await open(t, desktop, { prepare: fill });
  await tab.paste("name: Large\n");
  await tab.paste("name: Small\n");
  await append(tab, "# more");
  await tab.rest();
  await tab.see("This browser is not keeping Large.");
  assert.equal(await tab.page.evaluate(isStored), false);
  await tab.page.evaluate(() => (window.hasRoom = true));
  await append(tab, "!");
  await tab.page.getByText("is not keeping").waitFor({ state: "detached" });
});

test("a deleted draft can be brought back, and empty drafts do not pile up", async (t) => {
  const { page, button, go, see, paste, bringFolder, search, field } = await open(t);
  await paste("name: Mine\nunits: {scout: {cost: 9}}");
  await search("scout");
  await bringFolder(data("dungeon"));
  assert.equal(await field("Search every entry").inputValue(), "");
  for (let turn = 0; turn < 3; ++turn) {
    await go("Start");
    await button(/^Start from/).click();
    await button(/^Health of Goblin/).waitFor();
  }
  await go("Start");
  await button("Delete Mine").click();
  await button("Bring it back").click();
  await button(/^Mine.*1 entry changed.*Tessera4X/).waitFor();
  await see("An empty mod");
  assert.equal(await page.getByRole("list", { name: "Your drafts" }).getByRole("listitem").count(), 2);
});

test("the stack keeps two mods of one name, shows the true order, and can be undone", async (t) => {
  const { page, button, go, see, paste, bring, rest, reload, text } = await open(t);
  const order = async () => (await rest(), page.getByRole("list", { name: "Mods in order" }).locator("strong").allInnerTexts());
  await paste("name: Kept\n");
  await go("Stack");
  for (const cost of [1, 2]) await bring(file("mod.yaml", `name: M${cost}\nunits: {scout: {cost: ${cost}}}`));
  await see("mod.yaml wins over mod.yaml");
  await button("Remove mod.yaml").first().dblclick();
  assert.deepEqual(await order(), ["mod.yaml", "Kept Your mod"]);
  await button("Undo").click();
  await button("Move Kept up").click();
  await reload();
  assert.deepEqual(await order(), ["mod.yaml", "Kept Your mod", "mod.yaml"]);

  const needy = "name: Needy # mine\n$requires: lib\nunits: {scout: {moves: 99}}\n";
  await bring([file("needy.yaml", needy), file("lib.yaml", "name: Lib")]);
  assert.deepEqual((await order()).filter((name) => /needy|lib/.test(name)), ["lib.yaml", "needy.yaml"]);
  await button("Edit a copy of needy.yaml").click();
  await see("must be from 1 to 10");
  assert.equal(await text(), needy);
  await go("Stack");
  await button("Move Needy up").click();
  await see("cannot change places");
});
