// Games are plain data, and never changed. Each function throws an error that names the cause if a game is not legal.

import { asJson, asText } from "./arguments.js";
import { bindings } from "./module.js";

export type Side = "attackers" | "defenders";

export interface Game {
  /** A preset's name or a rules string. */
  rules: string;
  /** The first position, unless it is the rules' own. */
  fen?: string | null;
  moves: readonly string[];
}

export interface Piece {
  /** `attacker`, `defender`, `king`, `commander` or `knight`. A later release may have more. */
  kind: string;
  side: Side;
}

/** By the names of their squares. */
export type Pieces = Record<string, Piece>;

export interface Path {
  /** As the protocol writes it: `d1d3`. */
  id: string;
  from: string;
  to: string;
}

export interface Move extends Path {
  piece: Piece;
  /** The squares that it clears. */
  captures: string[];
}

export interface Position {
  fen: string;
  sideToMove: Side;
  /** The square of the piece that is in the middle of a chain. If it may stop, that is a move to the same square. */
  runner: string | null;
  pieces: Pieces;
  /** A finished game has none. */
  legalMoves: Move[];
  /** The king's clear paths, whoever is to move. */
  escapes: Path[];
  /** What those earn. */
  call: { name: "raichi" | "tuichu"; announcement: string } | null;
  outcome: Outcome | null;
}

export interface Outcome {
  /** `null` for a draw. */
  winner: Side | null;
  /** As the protocol writes it: `king-captured`. */
  reason: string;
  /** As a clause: `the king is captured`. */
  explanation: string;
}

/** The position after a game's last move. */
export function positionOf(game: Game): Position {
  return JSON.parse(bindings().positionOf(asJson(game, "the game")));
}

/** What each of a game's moves did. */
export function movesOf(game: Game): Move[] {
  return JSON.parse(bindings().movesOf(asJson(game, "the game")));
}

/** The game with one more move, which may be written as `d1d3`, `d1-d3` or in any way that records do. */
export function play(game: Game, move: string): Game {
  const id = bindings().checkMove(asJson(game, "the game"), asText(move, "the move"));
  return { ...game, moves: [...game.moves, id] };
}

/** The FEN of a position that has been set up by hand, if the rules allow it. */
export function fenOf(rules: string, pieces: Record<string, { kind: string }>, sideToMove: Side): string {
  return bindings().fenOf(
    asText(rules, "the rules"),
    asJson(pieces, "the pieces"),
    asText(sideToMove, "the side"),
  );
}
