// How the page writes what the engine tells it.

import type { GameRecord, Line, Move, Outcome, Rules, Side } from "./hnefi";

export const SIDES: Side[] = ["attackers", "defenders"];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function presetTitle(name: string): string {
  return name.split("-").map(capitalised).join(" ");
}

export function rulesTitle({ name, summary }: Rules): string {
  if (name && summary) return presetTitle(name);
  return name ? `Custom rules: ${name}` : "Custom rules";
}

export function squareKind(kind: string): string {
  return kind.replace("s-", "s’ ");
}

export function writtenMove({ from, to, captures }: Move): string {
  if (from === to) return `${to} stops`;
  return `${from}-${to}${captures.length > 0 ? `×${captures.join("/")}` : ""}`;
}

export function spokenMove({ piece, from, to, captures }: Move): string {
  if (from === to) return `${capitalised(piece.kind)} stops on ${to}`;
  return `${capitalised(piece.kind)} ${from} to ${to}${captures.length > 0 ? `, captures ${captures.join(" and ")}` : ""}`;
}

const MARK_NAMES = new Map([
  ["!!", "brilliant"],
  ["!", "good"],
  ["!?", "interesting"],
  ["?!", "inaccuracy"],
  ["?", "mistake"],
  ["??", "blunder"],
]);

/** A screen reader passes over punctuation. */
export function spokenMark(mark: string): string {
  return MARK_NAMES.get(mark) ?? mark;
}

export function result({ winner }: Outcome): string {
  return winner ? `The ${winner} win` : "A draw";
}

/** Scores are shown as the attackers', so that they do not swing with the turn. */
export function attackersScore({ score }: Line, sideToMove: Side): string {
  const value = sideToMove === "attackers" ? score.value : -score.value;
  return `${score.unit === "mate" ? "#" : ""}${value < 0 ? "−" : "+"}${Math.abs(value)}`;
}

/** Empty if the record names neither its players nor its event. */
export function recordTitle({ tags }: GameRecord): string {
  const players = tags.attackers || tags.defenders ? SIDES.map((side) => tags[side] ?? "?").join(" v. ") : "";
  return [players, tags.event].filter(Boolean).join(", ");
}

const RECORDED_RESULTS = new Map([
  ["1", "the attackers won"],
  ["-1", "the defenders won"],
  ["0", "drawn"],
]);

/** A record may give a result that its board does not show, as after a resignation. */
export function recordedResult(tags: GameRecord["tags"]): string | undefined {
  return RECORDED_RESULTS.get(tags.result ?? "");
}
