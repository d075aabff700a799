// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out as a square of equal cells
// biome-ignore-all lint/a11y/useFocusableInteractive: the cells take the focus, and their rows do not

import { useMemo } from "preact/hooks";
import type { Move, Pieces, Rules, Square } from "../hnefi";
import { squareKind } from "../words";
import { type Arrow, Arrows } from "./Arrows";
import { Geometry } from "./geometry";
import { type Controls, useGestures } from "./gestures";
import { SquareMark } from "./glyphs";
import { PieceLayer } from "./PieceLayer";

interface Props {
  rules: Rules;
  pieces: Pieces;
  controls: Controls;
  lastMove?: Move | null;
  arrows?: Arrow[];
}

export function Board({ rules, pieces, controls, lastMove, arrows = [] }: Props) {
  const geometry = useMemo(() => new Geometry(rules), [rules]);
  const { handlers, selected, cursor, drag, dropped } = useGestures(geometry, pieces, controls);
  const targets = new Map((selected ? controls.movesFrom?.(selected) : [])?.map((move) => [move.to, move]));

  const cell = (square: Square) => {
    const { name, kind, file, rank } = square;
    const target = targets.get(name);
    const looks = {
      odd: (file + rank) % 2 === 1,
      moved: name === lastMove?.from || name === lastMove?.to,
      cleared: lastMove?.captures.includes(name),
      movable: controls.canPick(name),
      target,
      capturing: target?.captures.length,
    };
    const mark = markOf(square);
    return (
      <div
        key={name}
        role="gridcell"
        class={["square", ...Object.entries(looks).flatMap(([look, isOn]) => (isOn ? look : []))].join(" ")}
        data-square={name}
        data-kind={kind}
        tabIndex={name === cursor ? 0 : -1}
        aria-selected={name === selected}
        aria-label={describe(square, pieces, target)}
      >
        {mark && <SquareMark kind={mark} />}
      </div>
    );
  };

  const [files, ranks] = [geometry.rows[0] ?? [], geometry.rows.flatMap((row) => row[0] ?? [])];
  return (
    <div class="board" style={{ "--size": rules.size }}>
      <div class="ranks" aria-hidden="true">
        {ranks.map(({ name }) => (
          <span key={name}>{name.slice(1)}</span>
        ))}
      </div>
      <div class="field">
        <div class="squares" role="grid" aria-label="Board" {...handlers}>
          {geometry.rows.map((row) => (
            <div key={row[0]?.rank} role="row">
              {row.map(cell)}
            </div>
          ))}
        </div>
        <PieceLayer key={rules.size} geometry={geometry} pieces={pieces} drag={drag} dropped={dropped} />
        <Arrows geometry={geometry} arrows={arrows} />
      </div>
      <div class="files" aria-hidden="true">
        {files.map(({ name }) => (
          <span key={name}>{name.charAt(0)}</span>
        ))}
      </div>
    </div>
  );
}

export function markOf({ kind, isEscape }: Square): string | null {
  if (kind !== "plain") return kind;
  return isEscape ? "escape" : null;
}

function describe({ name, kind, isEscape }: Square, pieces: Pieces, target: Move | undefined): string {
  const facts = [
    name,
    pieces[name]?.kind ?? "empty",
    kind !== "plain" && squareKind(kind),
    isEscape && "escape",
    target && "move here",
    target?.captures.length && `captures ${target.captures.join(" and ")}`,
  ];
  return facts.filter(Boolean).join(", ");
}
