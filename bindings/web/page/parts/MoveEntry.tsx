import { useState } from "preact/hooks";
import { type Game, play } from "../hnefi";
import { causeOf } from "../words";
import { Problem } from "./Problem";

interface Props {
  game: Game;
  /** Without it, no move can be made. */
  onMove?(move: string): void;
}

export function MoveEntry({ game, onMove }: Props) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<{ game: Game; text: string } | null>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      if (!onMove) throw new Error("you cannot move now");
      onMove(play(game, text).moves.at(-1) ?? "");
      setText("");
    } catch (error) {
      setProblem({ game, text: causeOf(error) });
    }
  };
  return (
    <form class="move-entry" onSubmit={submit}>
      <input
        type="text"
        aria-label="Type a move"
        placeholder="Type a move, such as d1d3"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        autocapitalize="none"
        autocomplete="off"
        spellcheck={false}
      />
      <Problem text={problem?.game === game ? problem.text : null} />
    </form>
  );
}
