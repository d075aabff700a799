// The game that is being analysed.

import { batch } from "@preact/signals";
import { type GameRecord, writeRecord } from "../hnefi";
import { attempt } from "./notices";
import * as play from "./play";
import { mode } from "./settings";
import { Sheet } from "./sheet";
import { Slot } from "./shelf";
import { type Node, pathTo } from "./tree";

export const sheet: Sheet = new Sheet(() => slot.save());

export const slot = new Slot<GameRecord>("analysis", {
  // To write a record is to check all of it.
  show: (record, path) => sheet.load(JSON.parse(writeRecord(record, "json")), path),
  game: () => sheet.record,
  path: () => pathTo(sheet.node.value),
});

/** It is saved once something is added to it. */
export function analyse(record: GameRecord): void {
  batch(() => {
    slot.begin(record);
    mode.value = "analysis";
  });
}

/** Goes back to an analysis that has been worked on, or else takes up the game that is being played. */
export function resumeAnalysis(): void {
  if (slot.isSaved || mode.value === "analysis") mode.value = "analysis";
  else analyse(play.record());
}

/** Plays moves from the position on show. */
export function tryMoves(moves: string[]): void {
  keepingItSound(() => sheet.play(moves));
}

export function promote(node: Node): void {
  keepingItSound(() => sheet.promote(node));
}

/** Records limit how deep variations may lie, and one past that could not be opened again. */
function keepingItSound(change: () => void): void {
  const [before, path] = [sheet.record, pathTo(sheet.node.value)];
  change();
  if (attempt("That cannot be done", () => writeRecord(sheet.record, "json"))) return;
  sheet.load(before, path);
  slot.save();
}

slot.restore();
sheet.node.subscribe(() => queueMicrotask(() => slot.remember()));
