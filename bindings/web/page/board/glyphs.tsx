// The pictures of pieces and special squares. Each is told from the others by its shape as well as its colour.

import type { Piece } from "../hnefi";

const EMBLEMS: Record<string, string> = {
  attacker: "M50 21l5 8v28H45V29zM37 60h26M50 60v12M50 72a2.5 2.5 0 1 0 .01 0",
  defender: "M50 27a23 23 0 1 0 .01 0M50 44a6 6 0 1 0 .01 0",
  king: "M30 67 24 37l15 12 11-22 11 22 15-12-6 30z",
  commander: "M50 24 72 44v11L50 36 28 55V44zM50 47 72 66v9L50 58 28 75v-9z",
  knight: "M31 29h38v24L50 76 31 53z",
};

const MARKS: Record<string, string> = {
  throne: "M50 8 92 50 50 92 8 50zM50 28 72 50 50 72 28 50zM21 21h58v58H21z",
  corner: "M38 38V26a12 12 0 1 0-12 12h48a12 12 0 1 0-12-12v48a12 12 0 1 0 12-12H26a12 12 0 1 0 12 12z",
  "attackers-camp": "M20 74 56 20M80 74 44 20M14 74h72M41 74l9-16 9 16",
  "defenders-camp": "M26 76V26h10v9h9v-9h10v9h9v-9h10v50zM43 76V60h14v16",
  escape: "M50 40 60 50 50 60 40 50z",
};

export function PieceGlyph({ piece: { kind, side } }: { piece: Piece }) {
  return (
    <svg class="glyph" data-kind={kind} data-side={side} viewBox="0 0 100 100" aria-hidden="true">
      <circle class="shadow" cx="50" cy="54" r="42" />
      <circle class="disc" cx="50" cy="50" r="41" />
      <path class="shine" d="M19 39a33 33 0 0 1 31-22" />
      <path class="emblem" d={EMBLEMS[kind]} />
    </svg>
  );
}

/** `kind` is a square's, or `escape`. */
export function SquareMark({ kind }: { kind: string }) {
  return (
    <svg class="mark" viewBox="0 0 100 100" aria-hidden="true">
      <path d={MARKS[kind] ?? "M30 30h40v40H30z"} />
    </svg>
  );
}
