import { GameBoard } from "../board/GameBoard";
import { Button } from "../parts/Button";
import { MoveEntry } from "../parts/MoveEntry";
import { MoveList } from "../parts/MoveList";
import { Players } from "../parts/Players";
import { ShareButton } from "../parts/ShareButton";
import { Status } from "../parts/Status";
import { Stepper } from "../parts/Stepper";
import { analyse } from "../state/analysis";
import { showDialog } from "../state/dialog";
import * as play from "../state/play";
import { hint, mayMove, sheet } from "../state/play";
import { isReviewing } from "../state/review";
import { capitalised, writtenMove } from "../words";

export function PlayView() {
  const onMove = mayMove.value ? (move: string) => sheet.play([move]) : undefined;
  const wanted = hint.value;
  const hinted = sheet.position.value.legalMoves.find(({ id }) => wanted !== "wanted" && id === wanted?.move);
  const isOver = play.position.value.outcome !== null;
  const askForHint = () => {
    hint.value = "wanted";
  };
  const review = () => {
    if (analyse(play.record())) isReviewing.value = true;
  };
  return (
    <>
      <Players sheet={sheet} nameOf={play.playerName} />
      <div class="stage">
        <GameBoard sheet={sheet} onMove={onMove} arrows={hinted ? [{ path: hinted, kind: "best" }] : []} />
      </div>
      <div class="panel card">
        <Status sheet={sheet} onMove={onMove}>
          {hinted ? `Hint: ${writtenMove(hinted)}` : turn()}
        </Status>
        <div class="actions">
          <Button icon="undo" disabled={!play.lastOwnMove.value} onClick={play.undo}>
            Undo
          </Button>
          {isOver ? (
            <Button icon="review" onClick={review}>
              Review
            </Button>
          ) : (
            <Button icon="hint" disabled={!mayMove.value} onClick={askForHint}>
              Hint
            </Button>
          )}
          <Button icon="add" look="primary" onClick={() => showDialog({ name: "new-game" })}>
            New game
          </Button>
        </div>
        <MoveList sheet={sheet} />
        <Stepper sheet={sheet} />
        <MoveEntry game={sheet.game.value} onMove={onMove} />
        <div class="actions">
          <Button icon="analyse" look="quiet" onClick={() => analyse(play.record())}>
            Analyse this game
          </Button>
          <ShareButton />
        </div>
      </div>
    </>
  );
}

function turn(): string {
  const { sideToMove } = sheet.position.value;
  if (sheet.node.value !== sheet.end.value) return "An earlier position";
  if (play.isEnginesTurn.value) return "Hnefi is thinking…";
  if (hint.value === "wanted") return "Looking for a hint…";
  return play.players.value.opponent === "human"
    ? `${capitalised(sideToMove)} to move`
    : `Your move, as the ${sideToMove}`;
}
