import type { ComponentChildren } from "preact";
import type { Sheet } from "../state/sheet";
import { capitalised, result, spokenMove } from "../words";
import { Button } from "./Button";

interface Props {
  sheet: Sheet;
  /** Without it, no move can be made. */
  onMove?(move: string): void;
  /** They say whose turn it is. */
  children: ComponentChildren;
}

/** How the game stands, which a screen reader is told after each move. */
export function Status({ sheet, onMove, children }: Props) {
  const [{ move }, { outcome, call, runner, legalMoves }] = [sheet.node.value, sheet.position.value];
  const stop = legalMoves.find(({ from, to }) => from === to);
  return (
    <div
      class="status"
      role="status"
      aria-label="State of the game"
      data-state={outcome ? "over" : call?.name}
    >
      {move && <span class="unseen">{spokenMove(move)}. </span>}
      <strong>{outcome ? result(outcome) : children}</strong>
      {outcome && <span> {capitalised(outcome.explanation)}.</span>}
      {call && <span> {call.announcement}</span>}
      {runner && !outcome && (
        <span>
          {" "}
          {runner} {stop ? "may go on, or stop" : "must capture again"}.
        </span>
      )}
      {stop && onMove && <Button onClick={() => onMove(stop.id)}>Stop here</Button>}
    </div>
  );
}
