import { useMemo, useState } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import { type Game, levels, positionOf, presets, readRules } from "../hnefi";
import { Button } from "../parts/Button";
import { Choice } from "../parts/Choice";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { RulesString, tryRules } from "../parts/RulesField";
import { closeDialog } from "../state/dialog";
import { choices, newGame, type Players, position, slot } from "../state/play";
import { capitalised, presetTitle, rulesTitle, SIDES } from "../words";

/** With a `start`, the rules are not asked for. */
export function NewGameDialog({ start }: { start?: Omit<Game, "moves"> }) {
  const [text, setText] = useState(start?.rules ?? choices.value.rules);
  const [opponent, setOpponent] = useState(choices.value.opponent);
  const [side, setSide] = useState(
    start ? positionOf({ ...start, moves: [] }).sideToMove : choices.value.side,
  );
  const { rules, problem } = tryRules(text);
  const opponents: Players["opponent"][] = [...levels(), "human"];
  const submit = (event: Event) => {
    event.preventDefault();
    if (!rules) return;
    newGame({ rules: rules.id, fen: start?.fen }, { opponent, side });
    closeDialog();
  };
  return (
    <Dialog title={start ? "Play from this position" : "New game"}>
      <form class="form" onSubmit={submit}>
        {/* These come first, since on a phone the rules fill the screen and would hide them. */}
        <Choice
          legend="Opponent"
          options={opponents}
          value={opponent}
          onChange={setOpponent}
          label={(name) => (name === "human" ? "Two players" : capitalised(name))}
        />
        {opponent !== "human" && (
          <Choice legend="Your side" options={SIDES} value={side} onChange={setSide} label={capitalised} />
        )}
        {!start && (
          <Choice
            legend="Rules"
            look="cards"
            options={presets()}
            value={rules?.id}
            onChange={setText}
            label={(name) => <Preset name={name} />}
          />
        )}
        {rules && <p class="summary">{rules.summary ?? rulesTitle(rules)}.</p>}
        {!start && <RulesString value={text} onChange={setText} />}
        <Problem text={problem} />
        <footer>
          {slot.isSaved && !position.value.outcome && <p>Your unfinished game is kept under Games.</p>}
          <Button look="primary" icon="play" disabled={!rules}>
            Start
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

function Preset({ name }: { name: string }) {
  const [rules, { pieces }] = useMemo(
    () => [readRules(name), positionOf({ rules: name, moves: [] })] as const,
    [name],
  );
  return (
    <>
      <Thumbnail rules={rules} pieces={pieces} />
      <span>{presetTitle(name)}</span>
      <small>
        {rules.size}×{rules.size}
      </small>
    </>
  );
}
