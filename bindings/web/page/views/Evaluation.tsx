import { useMemo, useRef } from "preact/hooks";
import { type Line, movesOf } from "../hnefi";
import { sheet, tryMoves } from "../state/analysis";
import { attackersChance, isThinking, LINES, report } from "../state/evaluation";
import { isReviewing } from "../state/review";
import { showsEvaluation } from "../state/settings";
import { attackersScore, percent, spokenMove, writtenMove } from "../words";

const SHOWN_MOVES = 7;

export function EvaluationBar() {
  // While a new search begins, the bar stays where it was.
  const chance = useRef(0.5);
  chance.current = attackersChance.value ?? (showsEvaluation.value ? chance.current : 0.5);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a meter element cannot be styled alike in all browsers
    <div
      class="evaluation-bar"
      role="meter"
      aria-label="The attackers’ chance"
      aria-valuenow={Math.round(100 * chance.current)}
      data-idle={attackersChance.value === undefined && !isThinking.value}
    >
      <div style={{ "--share": chance.current }} />
    </div>
  );
}

export function EngineLines() {
  const [lines, chance] = [report.value?.lines ?? [], attackersChance.value];
  const toggle = () => {
    showsEvaluation.value = !showsEvaluation.value;
  };
  return (
    <section class="engine" aria-label="Engine" aria-busy={isThinking.value}>
      <header>
        <input
          type="checkbox"
          role="switch"
          aria-label="Engine"
          aria-checked={showsEvaluation.value}
          checked={showsEvaluation.value}
          onChange={toggle}
        />
        <strong>{chance === undefined ? "Engine" : leader(chance)}</strong>
        <small>{progress()}</small>
      </header>
      {showsEvaluation.value && (
        <ol>
          {Array.from({ length: LINES }, (_, rank) => (
            <li key={rank}>{lines[rank] && <EngineLine line={lines[rank]} />}</li>
          ))}
        </ol>
      )}
    </section>
  );
}

function EngineLine({ line }: { line: Line }) {
  const [game, { sideToMove }] = [sheet.game.value, sheet.position.value];
  const moves = useMemo(
    () =>
      movesOf({ ...game, moves: [...game.moves, ...line.moves.slice(0, SHOWN_MOVES)] }).slice(
        game.moves.length,
      ),
    [game, line],
  );
  const score = attackersScore(line, sideToMove);
  return (
    <button
      type="button"
      title="Play the first move"
      aria-label={`${score}: ${moves.map(spokenMove).join("; ")}`}
      onClick={() => tryMoves(line.moves.slice(0, 1))}
    >
      <b>{score}</b> {moves.map(writtenMove).join(" ")}
    </button>
  );
}

function leader(chance: number): string {
  return chance >= 0.5 ? `Attackers ${percent(chance)}` : `Defenders ${percent(1 - chance)}`;
}

function progress(): string {
  if (!showsEvaluation.value) return "off";
  if (isReviewing.value) return "reviewing";
  const [best, speed] = [report.value?.lines[0], report.value?.nodesPerSecond ?? 0];
  if (!best) return isThinking.value ? "starting…" : "";
  return `depth ${best.depth}${isThinking.value ? ` · ${(speed / 1e6).toFixed(1)} M nodes/s` : ""}`;
}
