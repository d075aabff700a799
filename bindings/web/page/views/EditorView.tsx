import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { Controls } from "../board/gestures";
import { PieceGlyph } from "../board/glyphs";
import { recordOf } from "../hnefi";
import { Button, Icon } from "../parts/Button";
import { Choice } from "../parts/Choice";
import { Problem } from "../parts/Problem";
import { RulesField, tryRules } from "../parts/RulesField";
import { openRecord } from "../state/analysis";
import { showDialog } from "../state/dialog";
import { change, changeRules, edit, put, rules, setup, shift, tool, verdict } from "../state/editor";
import { capitalised, SIDES } from "../words";

type Tool = typeof tool.value;

export function EditorView() {
  const { pieces, sideToMove } = setup.value;
  const [rulesText, setRulesText] = useState(rules.value.id);
  const rulesProblem = tryRules(rulesText).problem;
  const { game, problem } = rulesProblem ? { game: undefined, problem: rulesProblem } : verdict.value;
  const chooseRules = (text: string) => {
    setRulesText(text);
    const chosen = tryRules(text).rules;
    if (chosen) changeRules(chosen.id);
  };
  const tools: Tool[] = ["move", ...rules.value.pieces, "erase"];
  const inHand = tools.find((other) => nameOf(other) === nameOf(tool.value)) ?? "move";
  const take = (chosen: Tool) => {
    tool.value = chosen;
  };
  return (
    <>
      <div class="stage">
        <Board rules={rules.value} pieces={pieces} controls={controlsOf(inHand)} />
      </div>
      <div class="panel card form">
        <h2>Set up a position</h2>
        <Choice
          legend="A tap on the board"
          options={tools}
          value={inHand}
          onChange={take}
          label={toolLabel}
        />
        <Choice
          legend="To move"
          options={SIDES}
          value={sideToMove}
          onChange={(sideToMove) => change({ sideToMove })}
          label={capitalised}
        />
        <RulesField value={rulesText} onChange={chooseRules} />
        <div class="actions">
          <Button onClick={() => edit({ rules: rules.value.id, moves: [] })}>Starting position</Button>
          <Button onClick={() => change({ pieces: {} })}>Clear the board</Button>
        </div>
        {game && <code>{game.fen}</code>}
        <Problem text={problem} />
        <div class="actions">
          <Button icon="play" disabled={!game} onClick={() => showDialog({ name: "new-game", start: game })}>
            Play it
          </Button>
          <Button
            icon="analyse"
            look="primary"
            disabled={!game}
            onClick={() => game && openRecord(recordOf(game))}
          >
            Analyse it
          </Button>
        </div>
      </div>
    </>
  );
}

function controlsOf(inHand: Tool): Controls {
  if (inHand !== "move")
    return { canPick: () => false, tap: (square) => put(square, inHand === "erase" ? null : inHand) };
  return {
    canPick: (square) => square in setup.value.pieces,
    move(from, to) {
      shift(from, to);
      return true;
    },
  };
}

function nameOf(tool: Tool): string {
  return typeof tool === "string" ? tool : tool.kind;
}

function toolLabel(tool: Tool) {
  return (
    <span class="tool">
      {typeof tool === "string" ? (
        <Icon name={tool === "move" ? "move" : "remove"} />
      ) : (
        <PieceGlyph piece={tool} />
      )}
      {capitalised(nameOf(tool))}
    </span>
  );
}
