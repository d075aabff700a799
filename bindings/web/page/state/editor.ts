// A position that is being set up by hand.

import { computed, signal } from "@preact/signals";
import { fenOf, type Game, type Piece, type Pieces, positionOf, readRules, type Side } from "../hnefi";
import { causeOf, SIDES } from "../words";
import { mode, stored } from "./settings";
import { DEFAULT_RULES } from "./sheet";
import { thisTab } from "./storage";

interface Setup {
  rules: string;
  pieces: Pieces;
  sideToMove: Side;
}

function setupOf(game: Game): Setup {
  const { pieces, sideToMove } = positionOf(game);
  return { rules: game.rules, pieces, sideToMove };
}

export const setup = stored(
  thisTab,
  "setup",
  setupOf({ rules: DEFAULT_RULES, moves: [] }),
  ({ rules, pieces, sideToMove }) =>
    readRules(rules) &&
    SIDES.includes(sideToMove) &&
    Object.values(pieces).every(({ kind }) => typeof kind === "string"),
);
const rulesId = computed(() => setup.value.rules);
export const rules = computed(() => readRules(rulesId.value));
/** What a tap on the board does. */
export const tool = signal<Piece | "move" | "erase">("move");

/** The game that would begin here, or why none can. */
export const verdict = computed((): { game?: Game; problem?: string } => {
  const { rules, pieces, sideToMove } = setup.value;
  try {
    return { game: { rules, fen: fenOf(rules, pieces, sideToMove), moves: [] } };
  } catch (error) {
    return { problem: causeOf(error) };
  }
});

export function edit(game: Game): void {
  setup.value = setupOf(game);
  mode.value = "editor";
}

export function change(changes: Partial<Setup>): void {
  setup.value = { ...setup.value, ...changes };
}

/** The pieces stay if the board is of the same size. */
export function changeRules(id: string): void {
  if (readRules(id).size === rules.value.size) change({ rules: id });
  else edit({ rules: id, moves: [] });
}

/** To put a piece where one like it stands takes that one away. */
export function put(square: string, piece: Piece | null): void {
  const { [square]: old, ...pieces } = setup.value.pieces;
  change({ pieces: piece && piece.kind !== old?.kind ? { ...pieces, [square]: piece } : pieces });
}

export function shift(from: string, to: string): void {
  const { [from]: piece, ...pieces } = setup.value.pieces;
  if (piece) change({ pieces: { ...pieces, [to]: piece } });
}
