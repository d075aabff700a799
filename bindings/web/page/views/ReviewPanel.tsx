import type { Side, Summary } from "../hnefi";
import { Button } from "../parts/Button";
import { sheet } from "../state/analysis";
import { betterMove, isReviewing, stages } from "../state/review";
import { lineFrom, type Node, turnLabel } from "../state/tree";
import { capitalised, count, SIDES, writtenMove } from "../words";
import { ReviewGraph } from "./ReviewGraph";

export function ReviewButton() {
  const [positions, done] = [lineFrom(sheet.tree.value.root).length, stages.value.size];
  const toggle = () => {
    isReviewing.value = !isReviewing.value;
  };
  if (positions === 1 || (done === positions && !isReviewing.value)) return null;
  return (
    <div class="actions">
      <Button icon={isReviewing.value ? "close" : "review"} onClick={toggle}>
        {isReviewing.value ? `Stop the review (${done} of ${positions})` : "Review the game"}
      </Button>
    </div>
  );
}

export function ReviewPanel() {
  const [line, reviewed] = [lineFrom(sheet.tree.value.root), stages.value];
  const summaries = [...reviewed.values()].at(-1)?.summaries;
  if (!summaries || line.length === 1) return null;
  return (
    <section class="review card" aria-label="Review" aria-busy={isReviewing.value}>
      <ReviewGraph
        line={line}
        stages={reviewed}
        shown={sheet.node.value}
        onPick={(node) => sheet.show(node)}
      />
      <Verdict line={line} />
      <div class="summaries">
        {SIDES.map((side) => (
          <SideSummary key={side} side={side} summary={summaries[side]} />
        ))}
      </div>
    </section>
  );
}

function SideSummary({ side, summary }: { side: Side; summary: Summary }) {
  const { accuracy, inaccuracies, mistakes, blunders } = summary;
  const counts = [
    ["?!", count(inaccuracies, "inaccuracy", "inaccuracies")],
    ["?", count(mistakes, "mistake")],
    ["??", count(blunders, "blunder")],
  ];
  return (
    <ul aria-label={`The ${side}’ play`}>
      <li>
        <strong>{capitalised(side)}</strong>
      </li>
      <li>{accuracy === null ? "No moves" : `${Math.round(accuracy)}% accuracy`}</li>
      {counts.map(([mark, text]) => (
        <li key={mark}>
          <b data-mark={mark}>{mark}</b> {text}
        </li>
      ))}
    </ul>
  );
}

/** What was wrong with the move on show, and the way to the next such move. */
function Verdict({ line }: { line: Node[] }) {
  const [shown, reviewed] = [sheet.node.value, stages.value];
  const [fault, better] = [reviewed.get(shown)?.fault, betterMove(shown)];
  const faulted = line.filter((node) => reviewed.get(node)?.fault);
  const next = faulted.find((node) => line.indexOf(node) > line.indexOf(shown)) ?? faulted[0];
  return (
    <div class="verdict">
      <p role="status" aria-label="Verdict">
        {fault && shown.move ? (
          <>
            {turnLabel(shown)} {writtenMove(shown.move)}: {fault.explanation}.{" "}
            {better?.move && (
              <button type="button" class="link" onClick={() => sheet.show(better)}>
                Better was {writtenMove(better.move)}
              </button>
            )}
          </>
        ) : (
          `${capitalised(count(faulted.length, "move"))} could be improved.`
        )}
      </p>
      <Button disabled={!next} onClick={() => sheet.show(next)}>
        Next mistake
      </Button>
    </div>
  );
}
