// What the engine tells of its searches.

import type { Side } from "./game.js";
import { bindings } from "./module.js";

export type Level = "easy" | "medium" | "hard" | "max";

/** Weakest first. */
export function levels(): Level[] {
  return bindings().levels() as Level[];
}

/** For the side to move: an estimate, or a proven result in so many moves of the winner. */
export interface Score {
  unit: "cp" | "mate";
  value: number;
}

export interface Line {
  depth: number;
  score: Score;
  /** The share of the point that the side to move can expect, from 0 to 1. */
  chance: number;
  moves: string[];
}

export interface Report {
  /** `null` if the game is over. */
  bestMove: string | null;
  /** Best first. */
  lines: Line[];
  nodes: number;
  nodesPerSecond: number;
}

/** One position of a review. */
export interface Stage {
  /** The share of the point that the attackers can expect, from 0 to 1. */
  attackersChance: number;
  /** What was wrong with the move that led here, if anything. */
  fault: Fault | null;
  /** How each side has played so far. */
  summaries: Record<Side, Summary>;
}

export interface Fault {
  /** `null` for a move whose only fault is to miss a forced win. */
  verdict: "inaccuracy" | "mistake" | "blunder" | null;
  mark: string | null;
  /** Such as `blunder (-45%), missed a win in 3`. */
  explanation: string;
  /** What should have been played in its place. */
  better: string[];
}

export interface Summary {
  /** A percentage, or `null` for a side that has not moved. */
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  missedWins: number;
}

/** The report, brought up to date by one `info depth …` line. */
export function withInfo(report: Report, info: string): Report {
  const words = info.split(" ");
  const after = (name: string) => words.slice(words.indexOf(name) + 1);
  const number = (name: string, index = 0) => Number(after(name)[index]);
  const lines = [...report.lines];
  lines[number("multipv") - 1] = {
    depth: number("depth"),
    score: { unit: after("score")[0] === "mate" ? "mate" : "cp", value: number("score", 1) },
    chance: (number("wdl") + number("wdl", 1) / 2) / 1000,
    moves: after("pv"),
  };
  return {
    bestMove: lines[0]?.moves[0] ?? null,
    lines,
    nodes: number("nodes"),
    nodesPerSecond: number("nps"),
  };
}
