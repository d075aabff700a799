// Compares the speed in Chromium with that of the native program on AVX2, turn and turn about.
// Usage: npm run bench -- PROGRAM [VARIANT]

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";
import { serve } from "./server.js";

const ROUNDS = 15;
const [program = "../../target/release/hnefi", variant = "hnefatafl"] = process.argv.slice(2);
const script = `setoption name Variant value ${variant}\nbench 13`;

function resultOf(output) {
  const [nodes = 0, speed = 0] =
    output
      .match(/(\d+) nodes (\d+) nps\s*$/)
      ?.slice(1)
      .map(Number) ?? [];
  return { nodes, speed };
}

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
const page = await browser.newPage();
await page.goto(site.origin);
const engine = await page.evaluateHandle(async (url) => {
  const { init, Engine } = await import(url);
  await init();
  return new Engine();
}, "/package/dist/index.js");

const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const env = { ...process.env, HNEFI_CPU: "avx2" };
  const native = resultOf(execFileSync(program, { input: script, env, encoding: "utf8" }));
  const web = resultOf((await engine.evaluate((engine, script) => engine.send(script), script)).join("\n"));
  if (web.nodes !== native.nodes)
    throw new Error(`${web.nodes} nodes in Chromium, but ${native.nodes} natively`);
  rounds.push({ native: native.speed, chromium: web.speed, share: web.speed / native.speed });
}
// A shared machine's speed drifts, so only the two runs of one round are compared.
const {
  native,
  chromium: speed,
  share,
} = rounds.sort((left, right) => left.share - right.share)[ROUNDS >> 1];
console.log(`native ${native} nps, Chromium ${speed} nps: ${Math.round(100 * share)}%`);
await browser.close();
site.close();
