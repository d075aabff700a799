// The games on the shelf, as a list to choose from.

import { batch } from "@preact/signals";
import {
  type Game,
  type GameRecord,
  gameOf,
  type Pieces,
  positionOf,
  type Rules,
  readRules,
  recordOf,
} from "../hnefi";
import { capitalised, causeOf, count, recordedResult, recordTitle, result, rulesTitle } from "../words";
import * as analysis from "./analysis";
import * as play from "./play";
import { mode } from "./settings";
import { deleteEntry, type Kind, readEntry, savedKeys } from "./shelf";

const SLOTS = { play: play.slot, analysis: analysis.slot };

export interface Saved {
  kind: Kind;
  key: string;
  savedAt: number;
  title: string;
  details: string;
  /** One that cannot be read has none, and its details say why. */
  board?: { rules: Rules; pieces: Pieces };
}

/** The newest first. */
export function savedGames(): Saved[] {
  const kinds: Kind[] = ["play", "analysis"];
  const games = kinds.flatMap((kind) => savedKeys(kind).map((key) => describe(kind, key)));
  return games.sort((left, right) => right.savedAt - left.savedAt);
}

export function openSaved({ kind, key }: Saved): void {
  batch(() => {
    SLOTS[kind].open(key);
    mode.value = kind;
  });
}

/** If it is open, a board that has yet to be played on takes its place. */
export function deleteSaved({ key }: Saved): void {
  const blank = { rules: play.choices.value.rules, moves: [] };
  if (key === play.slot.key) play.slot.begin({ ...blank, ...play.players.value });
  if (key === analysis.slot.key) analysis.slot.begin(recordOf(blank));
  deleteEntry(key);
}

function describe(kind: Kind, key: string): Saved {
  try {
    const {
      savedAt,
      game,
      label,
      ending = "unfinished",
    } = kind === "play" ? readPlay(key) : readAnalysis(key);
    const [rules, { pieces, outcome }] = [readRules(game.rules), positionOf(game)];
    const date = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const details = [
      count(game.moves.length, "move"),
      outcome ? result(outcome) : capitalised(ending),
      date,
    ].join(" · ");
    return { kind, key, savedAt, title: `${rulesTitle(rules)}, ${label}`, details, board: { rules, pieces } };
  } catch (error) {
    return { kind, key, savedAt: 0, title: "A game that cannot be opened", details: causeOf(error) };
  }
}

interface Read {
  savedAt: number;
  game: Game;
  label: string;
  /** For a game that has not ended on the board. */
  ending?: string;
}

function readPlay(key: string): Read {
  const { savedAt, game } = readEntry<play.SavedPlay>(key);
  const { opponent, side } = play.checkPlay(game);
  return {
    savedAt,
    game,
    label: opponent === "human" ? "two players" : `as the ${side} against ${opponent}`,
  };
}

function readAnalysis(key: string): Read {
  const { savedAt, game } = readEntry<GameRecord>(key);
  const record = analysis.checkRecord(game);
  const title = recordTitle(record);
  return {
    savedAt,
    game: gameOf(record),
    label: title ? `analysis of ${title}` : "analysis",
    ending: recordedResult(record.tags),
  };
}
