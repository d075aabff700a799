// Nothing is lost: not by a reload, a new game, another tab or a server that is gone.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, store, test } from "./fixtures.js";

const isOfflineReady = (page) =>
  expect
    .poll(() =>
      page.evaluate(async () => {
        const [name] = await caches.keys();
        return (
          Boolean(name) && (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith(".net"))
        );
      }),
    )
    .toBe(true);

// A browser passes what one tab stores to the others only after a while.
const hearsOf = (move, tab) =>
  expect.poll(() => tab.page.evaluate(() => JSON.stringify(localStorage))).toContain(move);

test("the game and the settings survive a reload on the engine's turn", async ({ table, site, visit }) => {
  site.alter = (path, body) => (path.endsWith(".net") ? new Promise(() => {}) : body);
  await table.press("Theme: system");
  await table.newGame("tablut", "Max", "Defenders");
  await table.play("e3-a3");
  await expect(table.status).toContainText("Hnefi is thinking");
  site.alter = (path, body) => (path.endsWith(".net") ? null : body);
  site.dropConnections();
  await table.page.reload();
  await expect(table.moves).toHaveText(["e3-a3", /./]);
  await expect(table.button("Theme: light")).toBeVisible();

  await table.page.close();
  await expect((await visit()).moves).toHaveText(["e3-a3", /./]);
});

test("a new game leaves the unfinished one under Games, until it is deleted", async ({ table }) => {
  await table.newGame("brandubh", "Two players");
  await table.play("d2-c2");
  await table.newGame("tablut", "Two players");
  await table.play("e3-a3");
  await table.press("Games");
  await table.dialog.getByRole("button", { name: /^Brandubh, two players/ }).click();
  await expect(table.moves).toHaveText(["d2-c2"]);

  await table.press("Games");
  const games = table.dialog.getByRole("listitem");
  table.page.once("dialog", (question) => question.dismiss());
  await table.press("Delete Tablut, two players");
  await expect(games).toHaveCount(2);
  table.page.once("dialog", (question) => question.accept());
  await table.press("Delete Tablut, two players");
  await expect(games).toHaveText([/Brandubh/]);

  table.page.once("dialog", (question) => question.accept());
  await table.press("Delete Brandubh, two players");
  await table.page.reload();
  await table.press("Games");
  await expect(table.dialog).toContainText("are kept here");
  await expect(table.moves).toHaveCount(0);
});

test("two tabs that go on with one game end with a game each", async ({ table, visit }) => {
  await table.newGame("brandubh", "Two players");
  await table.play("d2-c2");
  const other = await visit();
  await other.play("d3-c3");
  await hearsOf("d3c3", table);
  await table.play("d3-e3");
  await hearsOf("d3e3", other);
  for (const [tab, reply] of [
    [table, "d3-e3"],
    [other, "d3-c3"],
  ]) {
    await tab.page.reload();
    await expect(tab.moves).toHaveText(["d2-c2", reply]);
  }
  await Promise.all([table.page.close(), other.page.close()]);
  const third = await visit();
  await third.press("Games");
  await expect(third.dialog.getByRole("listitem")).toHaveText([/2 moves/, /2 moves/]);
});

test("a tab that only looks on, and a link that is opened again, add no games", async ({
  table,
  site,
  visit,
}) => {
  await table.newGame("brandubh", "Two players");
  await table.play("d2-c2");
  const link = `${site.url}#rules=brandubh&game=d2e2`;
  await (await visit(link)).page.close();
  const onlooker = await visit(link);
  await onlooker.press("Play");
  await table.play("d3-c3");
  await hearsOf("d3c3", onlooker);
  await onlooker.page.reload();
  await onlooker.press("Games");
  await expect(onlooker.dialog.getByRole("listitem")).toHaveText([/two players2 moves/, /analysis1 move/]);
});

test("a position that is being set up is still there after a look at the game", async ({ table }) => {
  await table.press("Analyse");
  await table.press("Set up");
  await table.play("d1-c3");
  await table.press("Play");
  await table.holds("c3", "empty");
  await table.page.reload();
  await table.press("Analyse");
  await table.holds("c3", "attacker");
  await table.press("Analyse");
  await expect(table.button("Set up")).toBeVisible();
});

test("what version 1 stored opens whole", async ({ context, visit }) => {
  await store(context, JSON.parse(readFileSync(`${import.meta.dirname}/stored-1.json`, "utf8")));
  const table = await visit();
  await expect(table.moves).toHaveText(["d2-c2", "d3-c3"]);
  await expect(table.button("Theme: light")).toBeVisible();
  await table.press("Analyse");
  expect(await table.exported("PGN")).toContain(
    '[Black "Þóra"]\n[Rules "brandubh"]\n\n1. d2c2?! {early} (1. d2e2) 1... d3c3',
  );
  await expect(table.notices).toHaveCount(0);
});

const saved = (changes) => {
  const game = { rules: "brandubh", moves: [], opponent: "easy", side: "attackers", ...changes };
  return JSON.stringify({ version: 1, data: { savedAt: 0, game } });
};

for (const [text, cause] of [
  ['{"version":1,"da', "JSON"],
  ['{"version":2,"data":{}}', "version 2"],
  ['{"version":1,"data":{}}', "no game"],
  [saved({ moves: ["d2d6"] }), "in the way"],
  [saved({ moves: undefined }), "no list of moves"],
  [saved({ opponent: "fierce" }), "fierce is not a level"],
]) {
  test(`a stored game that cannot be opened is kept, and its cause is named: ${cause}`, async ({
    context,
    visit,
  }) => {
    await store(context, { "hnefi:play:x": text, "hnefi:latest:play": "play:x" });
    const table = await visit();
    await expect(table.notices).toContainText(cause);
    await table.play("d1-d3");
    await table.press("Games");
    await expect(table.dialog.getByRole("listitem").last()).toContainText(cause);
    expect(await table.page.evaluate(() => localStorage["hnefi:play:x"])).toBe(text);
  });
}

test("a stored analysis is listed as sound only if it would open", async ({ context, visit }) => {
  const game = { version: 2, rules: "brandubh", tags: {}, moves: [] };
  await store(context, { "hnefi:analysis:x": JSON.stringify({ version: 1, data: { savedAt: 0, game } }) });
  const table = await visit();
  await table.press("Games");
  await expect(table.dialog.getByRole("listitem")).toHaveText(/cannot be opened.*version/);
});

test("a browser that will not store is reported, and its game is not left without asking", async ({
  context,
  visit,
}) => {
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("the disk is full");
    };
  });
  const table = await visit();
  await table.play("d1-d3");
  await expect(table.moves).toHaveCount(2);
  await expect(table.notices).toHaveText([/not saving your games: the disk is full/]);

  table.page.once("dialog", (question) => question.dismiss());
  await table.newGame("brandubh", "Two players");
  await expect(table.moves).toHaveCount(2);
  table.page.once("dialog", (question) => question.accept());
  await table.newGame("brandubh", "Two players");
  await expect(table.moves).toHaveCount(0);

  await table.paste("d2c2 d3c3", "brandubh");
  const questions = [];
  table.page.on("dialog", (question) => questions.push(question.dismiss()));
  await table.press("Play");
  await table.press("Analyse");
  expect(questions).toHaveLength(0);
  await table.page.evaluate(() => Object.assign(location, { hash: "rules=brandubh&at=0&game=d2e2" }) && null);
  await expect.poll(() => questions).toHaveLength(1);
  await table.holds("c3", "defender");
});

test("the first load is under 1 MB, and after it the page works offline", async ({ table, site, visit }) => {
  await isOfflineReady(table.page);
  const files = [...new Map(site.requests.map(({ path, body }) => [path, body]))];
  expect(files.filter(([path]) => path.endsWith(".net"))).toHaveLength(1);
  const sizes = files.filter(([path]) => !path.endsWith(".net")).map(([, body]) => gzipSync(body).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);

  site.close();
  const offline = await visit();
  await offline.play("d1-d3");
  await expect(offline.moves).toHaveCount(2);
  await offline.press("Analyse");
  await expect(offline.page.locator(".arrow.best")).toHaveCount(1);
  await expect(offline.notices).toHaveCount(0);
});

test("a newer build replaces the kept one, and its old files go", async ({ table, site }) => {
  await isOfflineReady(table.page);
  site.alter = (path, body) => {
    if (path.endsWith("index.html")) return String(body).replace("<title>", "<title>Newer ");
    return path.endsWith("service-worker.js") ? String(body).replaceAll(".net", ".newer.net") : body;
  };
  await table.page.evaluate(async () => {
    const replaced = new Promise((heard) =>
      navigator.serviceWorker.addEventListener("controllerchange", heard),
    );
    await (await navigator.serviceWorker.ready).update();
    await replaced;
  });
  site.close();
  await table.page.reload();
  await expect(table.page).toHaveTitle(/^Newer/);
  await table.press("Analyse");
  await expect(table.notices).toContainText("could not be loaded");
});
