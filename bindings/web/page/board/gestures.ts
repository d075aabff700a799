// Tapping, dragging and the keyboard all come down to picking a piece up and putting it down.

import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { Move, Pieces } from "../hnefi";
import type { Geometry, Point } from "./geometry";

/** How far a pointer may slip, in pixels, in what is still a tap. */
const SLIP = 4;
const ARROW_KEYS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** What the user may do on a board. */
export interface Controls {
  /** A piece that stays picked up. */
  held?: string | null;
  canPick(square: string): boolean;
  /** The moves to mark for a piece that is picked up. */
  movesFrom?(square: string): Move[];
  /** Says whether the move was made. */
  move?(from: string, to: string): boolean;
  /** For a tap that neither picks nor moves a piece. */
  tap?(square: string): void;
}

export interface Drag {
  from: string;
  /** Where the pointer is. */
  point: Point;
}

interface Press {
  from: string;
  wasSelected: boolean;
  start: Point;
}

export function useGestures(geometry: Geometry, pieces: Pieces, controls: Controls) {
  // A selection belongs to the position that it was made in.
  const selection = useSignal<{ square: string; pieces: Pieces } | null>(null);
  const selected = () =>
    controls.held ?? (selection.value?.pieces === pieces ? selection.value.square : null);
  const select = (square: string | null) => {
    selection.value = square ? { square, pieces } : null;
  };
  const drag = useSignal<Drag | null>(null);
  const cursor = useSignal<string | null>(null);
  const press = useRef<Press | null>(null);
  /** A press that has picked a piece up is over by the time of its click. */
  const isClickSpent = useRef(false);
  /** The square that a piece has been dropped on, which it then need not slide to. */
  const dropped = useRef<string | null>(null);
  const centre = useMemo(() => geometry.squareAt({ x: geometry.size / 2, y: geometry.size / 2 }), [geometry]);
  const cursorSquare = geometry.rows.flat().find(({ name }) => name === cursor.value)?.name ?? centre;

  function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    return { x: ((clientX - left) * geometry.size) / width, y: ((clientY - top) * geometry.size) / width };
  }

  function activate(square: string): void {
    const from = selected();
    if (from && controls.move?.(from, square)) select(null);
    else if (square !== from && controls.canPick(square)) select(square);
    else {
      select(null);
      controls.tap?.(square);
    }
  }

  function release(): void {
    press.current = null;
    drag.value = null;
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      const from = geometry.squareAt(pointOf(event));
      if (event.button !== 0 || !event.isPrimary) return release();
      isClickSpent.current = false;
      if (!from || !controls.canPick(from)) return;
      isClickSpent.current = true;
      press.current = {
        from,
        wasSelected: selected() === from,
        start: { x: event.clientX, y: event.clientY },
      };
      select(from);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (!press.current) return;
      const { from, start } = press.current;
      const hasSlipped = Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP;
      if (drag.value || hasSlipped) drag.value = { from, point: pointOf(event) };
    },
    onPointerUp(event: PointerEvent) {
      if (!press.current) return;
      const { from, wasSelected } = press.current;
      const to = drag.value ? geometry.squareAt(pointOf(event)) : from;
      release();
      if (to === from) return wasSelected ? activate(from) : undefined;
      if (to && selected() === from && controls.move?.(from, to)) dropped.current = to;
      select(null);
    },
    onPointerCancel: release,
    // The arrow keys go on stepping through the game after a click, since that does not give the board the focus.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    // A finger that scrolls the page makes no click, and a screen reader makes nothing else.
    onClick(event: MouseEvent) {
      const square = squareOf(event);
      if (square && !(isClickSpent.current && event.detail > 0)) activate(square);
      isClickSpent.current = false;
    },
    onFocusIn(event: FocusEvent) {
      cursor.value = squareOf(event) ?? null;
    },
    onKeyDown(event: KeyboardEvent) {
      const [square, step] = [squareOf(event), ARROW_KEYS[event.key]];
      if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
      if (step) {
        const { x, y } = geometry.pointOf(square);
        const next = geometry.squareAt({ x: x + step.x, y: y + step.y });
        (event.currentTarget as Element).querySelector<HTMLElement>(`[data-square="${next}"]`)?.focus();
      } else if (event.key === "Enter" || event.key === " ") activate(square);
      else if (event.key === "Escape") select(null);
      else return;
      event.preventDefault();
    },
  };

  return { handlers, selected: selected(), cursor: cursorSquare, drag, dropped };
}

function squareOf({ target }: Event): string | undefined {
  return (target as Element).closest<HTMLElement>("[data-square]")?.dataset.square;
}
