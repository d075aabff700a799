// What the engine makes of the position that is being analysed, while it thinks.

import { computed, effect, signal } from "@preact/signals";
import type { Report } from "../hnefi";
import { sheet } from "./analysis";
import { withEngine } from "./engine";
import { isReviewing } from "./review";
import { mode, showsEvaluation } from "./settings";
import type { Node } from "./tree";

export const LINES = 3;
/** In milliseconds. The limit spares the battery of a phone that is left on one position. */
const TIMES = { search: 30_000, betweenUpdates: 100 };

const latest = signal<{ node: Node; report: Report } | null>(null);
export const isThinking = signal(false);

export const report = computed(() =>
  showsEvaluation.value && latest.value?.node === sheet.node.value ? latest.value.report : null,
);

/** The share of the point that the attackers can expect, if that is known. */
export const attackersChance = computed(() => {
  const { outcome, sideToMove } = sheet.position.value;
  if (outcome) return outcome.winner ? Number(outcome.winner === "attackers") : 0.5;
  const best = report.value?.lines[0];
  return best && (sideToMove === "attackers" ? best.chance : 1 - best.chance);
});

effect(() => {
  if (mode.value !== "analysis" || !showsEvaluation.value || isReviewing.value) return undefined;
  const [node, game] = [sheet.node.value, sheet.game.value];
  if (sheet.position.value.outcome) return undefined;

  let newest: Report | undefined;
  const update = () => {
    if (newest && newest !== latest.value?.report) latest.value = { node, report: newest };
  };
  const timer = setInterval(update, TIMES.betweenUpdates);
  const finish = () => {
    clearInterval(timer);
    isThinking.value = false;
  };
  isThinking.value = true;
  const stop = withEngine(async (engine, controls) => {
    const onProgress = (report: Report) => {
      newest = report;
    };
    await engine.search(game, { ...controls, lines: LINES, moveTime: TIMES.search, onProgress });
    update();
    finish();
  });
  return () => {
    stop();
    finish();
  };
});
