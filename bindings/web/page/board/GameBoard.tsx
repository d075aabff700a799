import { useEffect, useRef } from "preact/hooks";
import type { Sheet } from "../state/sheet";
import type { Arrow } from "./Arrows";
import { Board } from "./Board";
import type { Controls } from "./gestures";
import { knock } from "./sound";

interface Props {
  sheet: Sheet;
  /** Without it, no move can be made. */
  onMove?(move: string): void;
  arrows: Arrow[];
}

/** The board with the position that a sheet has on show. */
export function GameBoard({ sheet, onMove, arrows }: Props) {
  const [node, { pieces, legalMoves, escapes, runner }] = [sheet.node.value, sheet.position.value];
  // A second tap on a piece must not end its chain by accident, so a stop has a button instead.
  const moves = onMove ? legalMoves.filter(({ from, to }) => from !== to) : [];
  const origins = new Set(moves.map(({ from }) => from));
  const controls: Controls = {
    held: onMove && runner,
    canPick: (square) => origins.has(square),
    movesFrom: (square) => moves.filter(({ from }) => from === square),
    move(from, to) {
      const move = moves.find((move) => move.from === from && move.to === to);
      if (move) onMove?.(move.id);
      return Boolean(move);
    },
  };

  const previous = useRef(node);
  useEffect(() => {
    if (node.move && node.parent === previous.current) knock(node.move.captures.length > 0);
    previous.current = node;
  }, [node]);

  const paths = escapes.map((path): Arrow => ({ path, kind: "escape" }));
  return (
    <Board
      rules={sheet.rules.value}
      pieces={pieces}
      controls={controls}
      lastMove={node.move}
      arrows={[...paths, ...arrows]}
    />
  );
}
