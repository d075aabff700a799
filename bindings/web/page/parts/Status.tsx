import type { ComponentChildren } from "preact";
import type { Sheet } from "../state/sheet";
import { capitalised, result, spokenMove } from "../words";

/** How the game stands, which a screen reader is told after each move. `children` say whose turn it is. */
export function Status({ sheet, children }: { sheet: Sheet; children: ComponentChildren }) {
  const [{ move }, { outcome, call }] = [sheet.node.value, sheet.position.value];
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
    </div>
  );
}
