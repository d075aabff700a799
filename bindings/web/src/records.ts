import { asBytes, asJson, asText } from "./arguments.js";
import type { Game } from "./game.js";
import { bindings } from "./module.js";

/** A game and what is written about it, as `hnefi convert --to json` gives it. */
export interface GameRecord {
  version: 1;
  rules: string;
  /** Why it is under these rules, if it did not name them. */
  rules_note?: string;
  fen: string | null;
  /** By OpenTafl's names, such as `attackers`, `event` and `result`. */
  tags: Record<string, string>;
  moves: RecordMove[];
}

export interface RecordMove {
  move: string;
  captures?: string[];
  /** Such as `?!`. */
  mark?: string;
  comment?: string;
  /** What might have been played in its place. */
  variations?: RecordMove[][];
}

export interface Contents {
  /** Each with what is odd about it, though it could be read. */
  games: { record: GameRecord; warnings: string[] }[];
  /** One for each game that could not be read, with its line and the cause. */
  errors: string[];
}

export type RecordFormat = "pgn" | "otg" | "json" | "fen";

/**
 * Reads every game or position in some text or in a file's bytes, in any format that `hnefi convert` reads.
 * `rules` come before a record's own if its game fits them. Without either, they are inferred.
 */
export function readRecords(input: string | Uint8Array | ArrayBuffer, rules?: string): Contents {
  const chosen = rules === undefined ? rules : asText(rules, "the rules");
  return JSON.parse(bindings().readRecords(asBytes(input), chosen));
}

/** A game that has ended on the board is given its result. */
export function writeRecord(record: GameRecord, format: RecordFormat): string {
  return bindings().writeRecord(asJson(record, "the record"), asText(format, "the format"));
}

export function recordOf(game: Game, tags: Record<string, string> = {}): GameRecord {
  return {
    version: 1,
    rules: game.rules,
    fen: game.fen ?? null,
    tags,
    moves: game.moves.map((move) => ({ move })),
  };
}

/** A record's main line. */
export function gameOf({ rules, fen, moves }: GameRecord): Game {
  return { rules, fen, moves: moves.map(({ move }) => move) };
}
