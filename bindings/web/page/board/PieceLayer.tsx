import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Piece, Pieces } from "../hnefi";
import type { Geometry, Point } from "./geometry";
import type { Drag } from "./gestures";
import { PieceGlyph } from "./glyphs";

const SLIDE = { duration: 220, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

interface Props {
  geometry: Geometry;
  pieces: Pieces;
  drag: ReadonlySignal<Drag | null>;
  dropped: { current: string | null };
}

/** The pieces, which slide and fade from one position to the next, whatever lies between the two. */
export function PieceLayer({ geometry, pieces, drag, dropped }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const previous = useRef(pieces);
  const { slides, gone } = useMemo(() => compare(previous.current, pieces, geometry), [pieces, geometry]);

  useLayoutEffect(() => {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const { from, to } of isCalm ? [] : slides.filter(({ to }) => to !== dropped.current)) {
      const frames = [from, to].map((square) => ({ ...placed(geometry.pointOf(square)), zIndex: 1 }));
      layer.current?.querySelector(`[data-on="${to}"]`)?.animate(frames, SLIDE);
    }
    [previous.current, dropped.current] = [pieces, null];
  }, [pieces, slides, geometry, dropped]);

  const held = drag.value && pieces[drag.value.from] ? drag.value : null;
  const over = held && geometry.squareAt(held.point);
  const draw = (key: string, piece: Piece, point: Point, look = "") => (
    <div key={key} class={`piece ${look}`} data-on={key} style={placed(point)}>
      <PieceGlyph piece={piece} />
    </div>
  );
  // A piece that was carried off the board would widen a narrow page.
  const onBoard = (centre: number) => Math.min(Math.max(centre - 0.5, 0), geometry.size - 1);
  const heldPiece = held && pieces[held.from];
  return (
    <div class="pieces" ref={layer} aria-hidden="true">
      {over && <div class="piece landing" style={placed(geometry.pointOf(over))} />}
      {gone.map(([square, piece]) => draw(`gone ${square}`, piece, geometry.pointOf(square), "gone"))}
      {Object.entries(pieces).map(([square, piece]) =>
        draw(square, piece, geometry.pointOf(square), square === held?.from ? "lifted" : ""),
      )}
      {heldPiece && draw("hand", heldPiece, { x: onBoard(held.point.x), y: onBoard(held.point.y) }, "held")}
    </div>
  );
}

function placed({ x, y }: Point) {
  return { translate: `${100 * x}% ${100 * y}%` };
}

/** A piece that has appeared is taken to be the nearest of its kind that has vanished. */
function compare(before: Pieces, after: Pieces, geometry: Geometry) {
  const missingFrom = (other: Pieces, own: Pieces) =>
    Object.entries(own).filter(([square, { kind }]) => other[square]?.kind !== kind);
  const slides = [];
  let gone = missingFrom(after, before);
  for (const [to, { kind }] of missingFrom(before, after)) {
    const origins = gone.filter(([, piece]) => piece.kind === kind).map(([square]) => square);
    const [from] = origins.sort((left, right) => geometry.distance(left, to) - geometry.distance(right, to));
    if (from) slides.push({ from, to });
    gone = gone.filter(([square]) => square !== from);
  }
  return { slides, gone };
}
