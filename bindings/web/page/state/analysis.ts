// The game that is being analysed.

import { batch } from "@preact/signals";
import { type GameRecord, writeRecord } from "../hnefi";
import { closeDialog } from "./dialog";
import { attempt, complain } from "./notices";
import { mode } from "./settings";
import { Sheet } from "./sheet";
import { Slot } from "./shelf";
import { type Node, pathTo } from "./tree";

export const sheet: Sheet = new Sheet(() => slot.save());

/** To write a record is to check all of it. */
export function checkRecord(record: GameRecord): GameRecord {
  return JSON.parse(writeRecord(record, "json"));
}

export const slot = new Slot<GameRecord>("analysis", {
  show: (record, path) => sheet.load(checkRecord(record), path),
  game: () => sheet.record,
  path: () => pathTo(sheet.node.value),
});

/** It is saved once something is added to it. Gives `false` if the user chose to stay with an unsaved one. */
export function analyse(record: GameRecord): boolean {
  return batch(() => {
    if (!slot.begin(record)) return false;
    mode.value = "analysis";
    return true;
  });
}

/** As `analyse`, for a record that the page has nowhere else, and so saves at once. */
export function openRecord(record: GameRecord, warnings: string[] = []): boolean {
  if (!analyse(record)) return false;
  slot.saveUnlessShelved();
  closeDialog();
  if (warnings.length > 0) complain("Opened, but note", warnings.join("; "));
  return true;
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
  if (attempt("That cannot be done", () => checkRecord(sheet.record))) return;
  sheet.load(before, path);
  slot.save();
}

slot.restore();
sheet.node.subscribe(() => queueMicrotask(() => slot.remember()));
