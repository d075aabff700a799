// The package under Node, beside the native program that `HNEFI` names.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import * as hnefi from "hnefi";

const NATIVE = process.env.HNEFI ?? join(import.meta.dirname, "../../../target/debug/hnefi");
const native = (args, input) => execFileSync(NATIVE, args, { input, encoding: "utf8", stdio: "pipe" });
const timeless = (lines) =>
  lines.map((line) => line.replace(/ (nps|time) \d+| \d+ nps$|(?<=info string cpu).*/g, ""));

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async engine({}, use) {
    const engine = new hnefi.Engine();
    await use(engine);
    engine.terminate();
  },
});
test.beforeAll(hnefi.init);

test("the bench count is the native one", async ({ engine }) => {
  const count = (line) => Number(line.match(/(\d+) nodes \d+ nps\s*$/)[1]);
  expect(count((await engine.send("bench")).at(-1))).toBe(count(native(["bench"])));
});

test("every preset is searched just as it is natively", async ({ engine }) => {
  const script = hnefi
    .presets()
    .map((name) => `setoption name Variant value ${name}\nbench 4`)
    .join("\n");
  expect(timeless(await engine.send(script))).toEqual(timeless(native([], script).trimEnd().split("\n")));
});

test("a conversation gets the native replies", async ({ engine }) => {
  const script = `uci\r\nisready\nnonsense\nsetoption name Variant value tablut\nposition startpos moves e3a3
    query fen\nd\neval\ngo perft 2\nposition startpos moves a1a2\ngo depth 1\nposition startpos
    setoption name Level value medium\nsetoption name Seed value 7\ngo nodes 5000`;
  expect(timeless(await engine.send(script))).toEqual(timeless(native([], script).trimEnd().split("\n")));
});

test("what WebAssembly cannot do is refused, and the engine goes on", async ({ engine }) => {
  for (const setting of [
    "Threads value 2",
    "Hash value 4096",
    "Hash value 1048576",
    "EvalFile value a.net",
    "LogFile value log",
  ]) {
    expect(await engine.send(`setoption name ${setting}`), setting).toEqual([
      expect.stringMatching(/^info string error: /),
    ]);
  }
  expect((await engine.send("go depth 2")).at(-1)).toMatch(/^bestmove [a-k]/);
});

test("stop and quit end the searches before them, and each gets its move", async ({ engine }) => {
  const replies = await engine.send("go infinite\ngo depth 99\nstop\ngo depth 3\ngo infinite\nquit");
  expect(replies.filter((line) => line.startsWith("bestmove"))).toHaveLength(4);
  await expect(engine.send("isready")).rejects.toThrow("terminated");
});

test("a search reports its lines, and can be aborted", async ({ engine }) => {
  const won = { rules: "brandubh", fen: "7/7/7/2k4/7/5a1/7 d", moves: [] };
  const report = await engine.search(won, { depth: 5, lines: 2 });
  expect(report.lines).toHaveLength(2);
  expect(report.lines[0]).toMatchObject({ score: { unit: "mate", value: 2 }, chance: 1 });
  expect(report.bestMove).toBe(report.lines[0].moves[0]);

  const controller = new AbortController();
  const endless = engine.search(
    { rules: "tablut", moves: [] },
    { signal: controller.signal, onProgress: () => controller.abort() },
  );
  await expect(endless).rejects.toThrow("aborted");
  await expect(engine.search(won, { depth: "deep" })).rejects.toThrow("deep");
  const over = { rules: "brandubh", fen: "k6/7/7/7/7/5a1/7 a", moves: [] };
  expect(await engine.search(over)).toMatchObject({ bestMove: null, lines: [] });
});

test("a level needs no limit, and a search that is refused or whose listener throws ends at once", async ({
  engine,
}) => {
  const game = { rules: "tablut", moves: [] };
  expect((await engine.search(game, { level: "easy" })).lines[0].depth).toBe(1);
  await expect(engine.search(game, { level: "fierce" })).rejects.toThrow("fierce");
  await expect(engine.search(game, { lines: 0 })).rejects.toThrow("MultiPV");
  const onProgress = () => {
    throw new Error("the listener's own");
  };
  await expect(engine.search(game, { onProgress })).rejects.toThrow("the listener's own");
  await expect(engine.review(game, { nodes: Number.NaN })).rejects.toThrow("nodes must be");
  expect((await engine.search(game, { depth: 2 })).lines[0].depth).toBe(2);
});

test("an argument of the wrong type is named, and costs the engine nothing", async ({ engine }) => {
  const game = { rules: "brandubh", moves: [] };
  for (const [call, name] of [
    [() => hnefi.play(game, hnefi.positionOf(game).legalMoves[0]), "the move"],
    [() => hnefi.positionOf(undefined), "the game"],
    [() => hnefi.readRules(7), "the rules"],
    [() => hnefi.fenOf("brandubh", {}, 0), "the side"],
    [() => hnefi.readRecords("d2c2", hnefi.readRules("brandubh")), "the rules"],
    [() => hnefi.readRecords(new Blob(["d2c2"])), "the input"],
    [() => hnefi.writeRecord(hnefi.recordOf(game)), "the format"],
  ]) {
    expect(call).toThrow(`${name} must be`);
  }
  await expect(engine.readRecords(undefined)).rejects.toThrow("the input must be");

  const bytes = new TextEncoder().encode("d2c2");
  for (const input of ["d2c2", bytes, bytes.buffer]) {
    for (const { games } of [
      hnefi.readRecords(input, "brandubh"),
      await engine.readRecords(input, "brandubh"),
    ])
      expect(hnefi.gameOf(games[0].record).moves).toEqual(["d2c2"]);
  }
});

test("a review finds the move that loses", async ({ engine }) => {
  const game = { rules: "brandubh", fen: "7/7/1a5/k6/a6/7/1a5 a", moves: ["b1c1", "a4a7"] };
  const stages = await engine.review(game, { nodes: 20_000 });
  expect(stages.map(({ attackersChance }) => attackersChance).slice(1)).toEqual([0, 0]);
  expect(stages[1].fault).toMatchObject({ verdict: "blunder", mark: "??" });
  expect(stages[1].fault.better[0]).toBe("b5a5");
  expect(stages[2].summaries.defenders).toMatchObject({ accuracy: 100, blunders: 0 });
  await expect(engine.review({ ...game, moves: ["a1a2"] })).rejects.toThrow("no piece on a1");
});

test("a position tells all that a board shows", () => {
  const start = { rules: "brandubh", fen: "7/7/7/k6/a6/d6/2a4 a", moves: [] };
  const game = hnefi.play(start, "C1-c2");
  expect(game.moves).toEqual(["c1c2"]);
  expect(hnefi.positionOf(game)).toMatchObject({
    fen: "7/7/7/k6/a6/d1a4/7 d 1",
    sideToMove: "defenders",
    pieces: { a4: { kind: "king", side: "defenders" } },
    escapes: [{ from: "a4", to: "a7" }],
    call: { name: "raichi" },
    outcome: null,
  });
  expect(hnefi.positionOf(hnefi.play(game, "a4a7")).outcome).toMatchObject({
    winner: "defenders",
    reason: "king-escaped",
  });
  expect(
    hnefi.movesOf({ rules: "brandubh", moves: ["d2c2", "d3c3", "b4b3", "d5c5", "d1d3"] })[4].captures,
  ).toEqual(["c3"]);
  expect(() => hnefi.play(game, "a2a1")).toThrow("the defender may not cross or stop on a1");
  expect(() => hnefi.readRules("brandubh ks:x")).toThrow("ks");
});

test("a position is set up by its pieces", () => {
  const pieces = { c4: { kind: "king" }, f2: { kind: "attacker" } };
  expect(hnefi.fenOf("brandubh", pieces, "defenders")).toBe("7/7/7/2k4/7/5a1/7 d 0");
  expect(() => hnefi.fenOf("brandubh", { c4: { kind: "rook" } }, "defenders")).toThrow(
    '"rook" is not one of',
  );
});

test("records are read and written as the program does", () => {
  const named = '[Black "Þóra"]\n[Variant "Brandubh"]\n\n1. d2c2?! {early} (1. d2e2 d3c3) 1... d3c3 0-1\n';
  for (const text of [named, "1. d1-d3 e5-e2 2. g1-g3 f4-c4"]) {
    const { games, errors } = hnefi.readRecords(text);
    expect(errors).toEqual([]);
    const json = native(["convert", "--to", "json"], text);
    expect(games[0].record).toEqual(JSON.parse(json));
    for (const format of ["pgn", "otg", "json", "fen"]) {
      expect(hnefi.writeRecord(games[0].record, format)).toBe(native(["convert", "--to", format], json));
    }
  }
  expect(hnefi.readRecords("1. d2-d6", "brandubh").errors).toEqual([
    expect.stringMatching(/^line 1: .*in the way/),
  ]);
});
