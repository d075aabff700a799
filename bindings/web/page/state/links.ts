// A link holds its game after the `#`, which no server sees: `#rules=brandubh&game=d2e2+c4c5`.

import { type GameRecord, readRecords, writeRecord } from "../hnefi";
import { openRecord, sheet } from "./analysis";
import { attempt } from "./notices";
import { lineFrom, type Node } from "./tree";

/** It opens at `shown` if that is on the main line, and otherwise at the end. */
export function linkTo(record: GameRecord, root: Node, shown: Node): string {
  const fields = new URLSearchParams({ rules: record.rules });
  const at = lineFrom(root).indexOf(shown);
  if (at >= 0) fields.set("at", String(at));
  // Last, so that a link which has been cut short is found to lack the move that it opens at.
  fields.set("game", writeRecord(record, "pgn").trim());
  return new URL(`#${fields}`, location.href).href;
}

function openLink(fields: URLSearchParams): void {
  const [rules, text, at] = ["rules", "game", "at"].map((name) => fields.get(name) ?? undefined);
  const { games, errors } = readRecords(text ?? "", rules);
  const [game] = games;
  if (!game || errors.length > 0) throw new Error(errors[0] ?? "there is no game in it");
  const { length } = game.record.moves;
  if (at !== undefined && !(/^\d+$/.test(at) && Number(at) <= length)) {
    throw new Error(`it is to open after move ${at}, but the game has ${length}`);
  }
  if (openRecord(game.record, game.warnings) && at) sheet.show(lineFrom(sheet.tree.value.root)[Number(at)]);
}

export function followLinks(): void {
  const followLink = () => {
    if (location.hash.length <= 1) return;
    const fields = new URLSearchParams(location.hash.slice(1));
    // A reload must show what has been done since, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    attempt("The link could not be opened", () => openLink(fields));
  };
  followLink();
  addEventListener("hashchange", followLink);
}
