// The command against servers on this machine that answer as real hosts do.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

const program = process.env.RULEPACK ?? resolve("build/release/bin/rulepack");
const cwd = mkdtempSync(join(tmpdir(), "rulepack-"));
after(() => rmSync(cwd, { recursive: true }));
const env = { ...process.env, no_proxy: "127.0.0.1", PATH: `.::${process.env.PATH}` };
const ask = (...words) => new Promise((done) => execFile(program, [...words, "--format", "json"], { cwd, env }, (_, out) => done(JSON.parse(out))));

writeFileSync(join(cwd, "curl"), "#!/bin/sh\ntouch ran\n", { mode: 0o755 });
const stored = await ask("build", resolve("data/tessera4x/mods/river-kings.yaml"), "-o", "a.rulepack", "--store", "store");
const { stamp } = await ask("stamp", "--portable", resolve("data/tessera4x/mods/age-of-sail.json"));

async function serve(t, otherwise) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const file = join(cwd, request.url);
    return existsSync(file) ? response.end(readFileSync(file)) : otherwise(response, request.url);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  t.after(() => server.close());
  return { site: `http://127.0.0.1:${server.address().port}`, asked };
}

test("a stored pack is fetched, and a portable stamp survives any answer for a missing one", async (t) => {
  for (const answer of [(r) => r.writeHead(403).end(), (r) => r.writeHead(500).end(), (r) => r.end("<!doctype html>"), (r) => r.destroy()]) {
    const { site } = await serve(t, answer);
    assert.equal((await ask("info", stored.stamp, "--store", `${site}/store`)).mods[0].name, "River Kings");
    assert.ok(stamp.includes((await ask("reproduce", stamp, "--store", `${site}/store/`, "-o", "b.rulepack")).ruleset));
  }
  assert.ok(!existsSync(join(cwd, "ran")), "the working folder's curl was run");
});

test("an entry may be sent with gzip, and an outage is not taken for a missing entry", async (t) => {
  const { site } = await serve(t, (response, url) =>
    url.startsWith("/down")
      ? response.writeHead(503).end()
      : response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(readFileSync(join(cwd, "a.rulepack")))),
  );
  assert.equal((await ask("reproduce", stored.stamp, "--store", `${site}/zipped`, "-o", "c.rulepack")).ruleset, stored.ruleset);
  const { diagnostics } = await ask("reproduce", stored.stamp, "--store", `${site}/down`, "-o", "c.rulepack");
  assert.deepEqual(diagnostics.map((each) => each.code).sort(), ["cannot-read", "missing-store"]);
});

test("a redirect is followed only to the web", async (t) => {
  const { site } = await serve(t, (response, url) =>
    response.writeHead(302, { location: url.replace("/moved", "/store").replace("/local", `file://${cwd}/store`) }).end(),
  );
  assert.equal((await ask("info", stored.stamp, "--store", `${site}/moved`)).mods.length, 1);
  const refused = await ask("info", stored.stamp, "--store", `${site}/local`);
  assert.deepEqual([refused.mods, refused.diagnostics[0].code], [[], "missing-store"]);
});

test("an endless answer is given up once it proves to be no pack", async (t) => {
  const { site } = await serve(t, (response) => {
    const more = () => response.write("x".repeat(65536), (error) => error || more());
    more();
  });
  assert.match((await ask("info", stored.stamp, "--store", `${site}/endless`)).diagnostics[0].message, /something other than this file/);
});

test("a link among the inputs is never fetched", async (t) => {
  const { site, asked } = await serve(t, (response) => response.writeHead(404).end());
  assert.equal((await ask("info", `${site}/store/mod.json`, "--store", `${site}/store`)).diagnostics[0].code, "bad-link");
  assert.deepEqual(asked, []);
});
