import type { Arrow } from "../board/Arrows";
import { GameBoard } from "../board/GameBoard";
import { Button } from "../parts/Button";
import { MoveEntry } from "../parts/MoveEntry";
import { MoveList } from "../parts/MoveList";
import { Players } from "../parts/Players";
import { ShareButton } from "../parts/ShareButton";
import { Status } from "../parts/Status";
import { Stepper } from "../parts/Stepper";
import { promote, sheet, tryMoves } from "../state/analysis";
import { showDialog } from "../state/dialog";
import { edit } from "../state/editor";
import { report } from "../state/evaluation";
import { betterMove } from "../state/review";
import { lineFrom, lineTo, type Node } from "../state/tree";
import { capitalised, count, recordedResult, writtenMove } from "../words";
import { EngineLines, EvaluationBar } from "./Evaluation";
import { ReviewButton } from "./ReviewPanel";

const onMove = (move: string) => tryMoves([move]);

export function AnalysisView() {
  const { fen, sideToMove, outcome } = sheet.position.value;
  const start = { rules: sheet.rules.value.id, fen };
  return (
    <>
      <Players sheet={sheet} nameOf={(side) => sheet.header.value.tags[side]} />
      <div class="stage">
        <AnalysisBoard />
        <EvaluationBar />
      </div>
      <div class="panel card">
        <Status sheet={sheet} onMove={onMove}>
          {capitalised(sideToMove)} to move
        </Status>
        <EngineLines />
        <About />
        <MoveList sheet={sheet} />
        <LineActions />
        <Stepper sheet={sheet} />
        <ReviewButton />
        <MoveEntry game={sheet.game.value} onMove={onMove} />
        <div class="actions stacked">
          <Button icon="open" look="quiet" onClick={() => showDialog({ name: "open" })}>
            Open
          </Button>
          <Button icon="edit" look="quiet" onClick={() => edit(sheet.game.value)}>
            Set up
          </Button>
          <Button
            icon="play"
            look="quiet"
            disabled={outcome !== null}
            onClick={() => showDialog({ name: "new-game", start })}
          >
            Play on
          </Button>
          <ShareButton />
        </div>
      </div>
    </>
  );
}

function AnalysisBoard() {
  const { legalMoves } = sheet.position.value;
  const firstMoves = new Set(report.value?.lines.map(({ moves }) => moves[0]));
  const arrows = [...firstMoves].flatMap((first, rank): Arrow[] => {
    const path = legalMoves.find(({ id }) => id === first);
    return path ? [{ path, kind: rank === 0 ? "best" : "lesser" }] : [];
  });
  const better = betterMove(sheet.node.value)?.move;
  if (better) arrows.push({ path: better, kind: "better" });
  return <GameBoard sheet={sheet} onMove={onMove} arrows={arrows.reverse()} />;
}

/** What the record says of itself. */
function About() {
  const { tags, rules_note } = sheet.header.value;
  const facts = [
    tags.event,
    tags.date,
    recordedResult(tags),
    tags.termination,
    rules_note && `rules: ${rules_note}`,
  ].filter(Boolean);
  return facts.length > 0 && <p class="about">{capitalised(facts.join(" · "))}</p>;
}

function LineActions() {
  const node = sheet.node.value;
  const isVariation = !lineTo(sheet.end.value).includes(node);
  return (
    node.move && (
      <div class="actions small">
        {isVariation && (
          <Button icon="promote" look="quiet" onClick={() => promote(node)}>
            Make main line
          </Button>
        )}
        <Button icon="remove" look="quiet" onClick={() => remove(node)}>
          Delete from here
        </Button>
      </div>
    )
  );
}

function remove(node: Node): void {
  const after = count(lineFrom(node).length - 1, "move");
  const question = `Delete ${node.move && writtenMove(node.move)} and the ${after} after it?`;
  if (node.children.length === 0 || confirm(question)) sheet.remove(node);
}
