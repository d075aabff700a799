// The game that is being played, and the engine's part in it.

import { batch, computed, effect, signal } from "@preact/signals";
import {
  type Game,
  type GameRecord,
  type Level,
  levels,
  movesOf,
  positionOf,
  readRules,
  recordOf,
  type Side,
} from "../hnefi";
import { capitalised, SIDES } from "../words";
import { withEngine } from "./engine";
import { mode, stored } from "./settings";
import { DEFAULT_RULES, Sheet } from "./sheet";
import { Slot } from "./shelf";
import { lasting } from "./storage";
import { gameAt, lineTo, pathTo } from "./tree";

/** In milliseconds. A reply that came sooner than the last move's animation ends would be hard to follow. */
const TIMES = { shortestReply: 450, move: 2000, hint: 700 };

export interface Players {
  opponent: Level | "human";
  /** The side that is not the engine's. */
  side: Side;
}

export type SavedPlay = Game & Players;

function checkPlayers({ opponent, side }: Players): Players {
  if (opponent !== "human" && !levels().includes(opponent)) throw new Error(`${opponent} is not a level`);
  if (!SIDES.includes(side)) throw new Error(`${side} is not a side`);
  return { opponent, side };
}

export function checkPlay(saved: SavedPlay): SavedPlay {
  if (!Array.isArray(saved.moves)) throw new Error("it has no list of moves");
  checkPlayers(saved);
  movesOf(saved);
  return saved;
}

/** What the last new game was given. */
export const choices = stored<Players & { rules: string }>(
  lasting,
  "choices",
  { rules: DEFAULT_RULES, opponent: "easy", side: "attackers" },
  (value) => checkPlayers(value) && readRules(value.rules),
);

export const players = signal(checkPlayers(choices.value));
export const sheet: Sheet = new Sheet(() => save());
export const game = computed(() => gameAt(sheet.end.value));
export const position = computed(() => positionOf(game.value));

export const slot = new Slot<SavedPlay>("play", {
  show(saved, path) {
    const { opponent, side } = checkPlay(saved);
    batch(() => {
      sheet.load(recordOf(saved), path);
      players.value = { opponent, side };
    });
  },
  game: () => ({ ...game.value, ...players.value }),
  path: () => pathTo(sheet.node.value),
});

function save(): void {
  slot.save(game.value.moves.length > 0 || Boolean(game.value.fen));
}

export function isHuman(side: Side): boolean {
  return players.value.opponent === "human" || players.value.side === side;
}

export function playerName(side: Side): string {
  if (!isHuman(side)) return `Hnefi (${players.value.opponent})`;
  return players.value.opponent === "human" ? capitalised(side) : "You";
}

export function record(): GameRecord {
  const names = SIDES.map((side) => [side, isHuman(side) ? "Player" : playerName(side)]);
  return recordOf(game.value, players.value.opponent === "human" ? {} : Object.fromEntries(names));
}

export const isEnginesTurn = computed(() => !position.value.outcome && !isHuman(position.value.sideToMove));
/** Whether the user can move in the position that is on show. */
export const mayMove = computed(
  () => sheet.node.value === sheet.end.value && !position.value.outcome && !isEnginesTurn.value,
);
export const lastOwnMove = computed(() =>
  lineTo(sheet.end.value).findLast(({ move }) => move && isHuman(move.piece.side)),
);

/** A hint is `wanted`, and then found. */
export const hint = signal<"wanted" | { move: string } | null>(null);

export function newGame(start: Omit<Game, "moves">, chosen: Players): void {
  batch(() => {
    if (!slot.begin({ ...start, moves: [], ...chosen })) return;
    choices.value = { rules: start.rules, ...chosen };
    mode.value = "play";
    save();
  });
}

export function undo(): void {
  if (lastOwnMove.value) sheet.remove(lastOwnMove.value);
}

sheet.load(recordOf({ rules: choices.value.rules, moves: [] }));
slot.restore();

effect(() => {
  const [end, { opponent }] = [sheet.end.value, players.value];
  if (mode.value !== "play" || opponent === "human" || !isEnginesTurn.value) return undefined;
  return withEngine(async (engine, controls) => {
    const pause = new Promise((wake) => setTimeout(wake, TIMES.shortestReply));
    const { bestMove } = await engine.search(gameAt(end), {
      ...controls,
      level: opponent,
      moveTime: TIMES.move,
    });
    await pause;
    if (bestMove && !controls.signal.aborted) sheet.play([bestMove], end);
  });
});

effect(() => {
  if (hint.value !== "wanted") return undefined;
  return withEngine(async (engine, controls) => {
    const { bestMove } = await engine.search(game.peek(), { ...controls, moveTime: TIMES.hint });
    hint.value = bestMove ? { move: bestMove } : null;
  });
});

sheet.node.subscribe(() => {
  hint.value = null;
});
