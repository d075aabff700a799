// The package on another site, with no bundler and no shared memory.

import { expect, test } from "./fixtures.js";

test.beforeEach(async ({ page, site }) => {
  await page.goto(site.origin);
  await page.evaluate(async () => {
    window.hnefi = await import("/package/dist/index.js");
    await hnefi.init();
    window.engine = new hnefi.Engine();
    window.hear = (start) =>
      new Promise((heard) =>
        Object.assign(engine, { onLine: (line) => line.startsWith(start) && heard(line) }),
      );
  });
});

test("a running search hears isready and stop", async ({ page }) => {
  const { isShared, ping, best } = await page.evaluate(async () => {
    const search = engine.send("go infinite");
    await hear("info depth 6");
    const ping = await engine.send("isready");
    await engine.send("stop");
    return { isShared: crossOriginIsolated, ping, best: (await search).at(-1) };
  });
  expect([isShared, ping]).toEqual([false, ["readyok"]]);
  expect(best).toMatch(/^bestmove [a-k]/);
});

test("ponderhit starts the clock, and an earlier stop does not touch a later search", async ({ page }) => {
  const [pondered, later] = await page.evaluate(async () => {
    engine.send("go ponder movetime 50");
    await hear("info depth 6");
    const best = hear("bestmove");
    engine.send("ponderhit");
    await best;
    engine.send("go infinite\nstop");
    return [await best, (await engine.send("ucinewgame\ngo depth 9")).at(-2)];
  });
  expect(pondered).toMatch(/^bestmove [a-k]/);
  expect(later).toMatch(/^info depth 9 /);
});

test("only the network of the rules that are chosen is fetched, and once", async ({ page, site }) => {
  const networks = () => site.requests.map(({ path }) => path).filter((path) => path.endsWith(".net"));
  await page.evaluate(() => engine.send("uci\nisready"));
  await page.evaluate(() => engine.search({ rules: "hnefatafl", moves: [] }, { level: "hard", nodes: 100 }));
  expect(networks()).toEqual([]);
  await page.evaluate(() => engine.send("setoption name Variant value tablut\ngo nodes 100\ngo nodes 100"));
  expect(networks()).toEqual([
    new URL(await page.evaluate(() => hnefi.networkUrl(hnefi.readRules("tablut")))).pathname,
  ]);
});

test("a network that is missing or damaged is reported, and is tried for again", async ({ page, site }) => {
  const search = () => page.evaluate(() => engine.send("go depth 2"));
  for (const [alter, cause] of [
    [() => null, "404"],
    [(body) => body.subarray(0, 1000), "could not be loaded"],
  ]) {
    site.alter = (path, body) => (path.endsWith(".net") ? alter(body) : body);
    const replies = await search();
    expect(replies[0]).toContain(cause);
    expect(replies.at(-1)).toMatch(/^bestmove [a-k]/);
  }
  site.alter = (_, body) => body;
  expect((await search())[0]).toBe("info string evaluation by the built-in network hnefatafl.net");
});

test("stop does not wait for a network that never comes", async ({ page, site }) => {
  site.alter = (path, body) => (path.endsWith(".net") ? new Promise(() => {}) : body);
  expect((await page.evaluate(() => engine.send("go infinite\nstop"))).at(-1)).toMatch(/^bestmove [a-k]/);
});
