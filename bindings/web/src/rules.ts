import { networks } from "../wasm/networks.js";
import { asText } from "./arguments.js";
import type { Piece } from "./game.js";
import { bindings } from "./module.js";

export interface Rules {
  /** A preset's name, or else the rules string. Either reads back as these rules. */
  id: string;
  /** The full rules string. */
  text: string;
  /** What the rules call themselves. A changed preset may keep its name. */
  name: string | null;
  /** One line about a preset; `null` for other rules. */
  summary: string | null;
  size: number;
  /** Along rank 1 first. */
  squares: Square[];
  /** The kinds of piece that a position may have. */
  pieces: Piece[];
  /** The rules in a player's words. */
  explanation: { heading: string; points: string[] }[];
  /** The name of the network that the engine uses under them, if it has one. */
  network: string | null;
}

export interface Square {
  /** Such as `a1`, which is at the bottom left. */
  name: string;
  /** From 0. */
  file: number;
  /** From 0. */
  rank: number;
  /** `plain`, `throne`, `corner`, `attackers-camp` or `defenders-camp`. A later release may have more. */
  kind: string;
  /** Whether the king wins by reaching it. */
  isEscape: boolean;
}

/** The names of the presets, the default first. */
export function presets(): string[] {
  return bindings().presets();
}

/** Reads a preset's name, a rules string, or a name followed by changes: `brandubh ks:w`. */
export function readRules(text: string): Rules {
  return JSON.parse(bindings().readRules(asText(text, "the rules")));
}

/** Where the engine will fetch these rules' network from, for a page that wants it cached beforehand. */
export function networkUrl(rules: Rules): string | null {
  return (rules.network && networks[rules.network]) ?? null;
}
