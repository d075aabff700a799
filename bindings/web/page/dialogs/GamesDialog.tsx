import { useState } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { closeDialog } from "../state/dialog";
import { attempt } from "../state/notices";
import { deleteSaved, openSaved, type Saved, savedGames } from "../state/saved";

export function GamesDialog() {
  const [games, setGames] = useState(savedGames);
  const remove = (game: Saved) => {
    if (!confirm(`Delete this game for good?\n${game.title}`)) return;
    deleteSaved(game);
    setGames(games.filter((other) => other !== game));
  };
  const open = (game: Saved) => {
    attempt("The game could not be opened", () => openSaved(game));
    closeDialog();
  };
  return (
    <Dialog title="Your games">
      {games.length === 0 && (
        <p class="summary">The games that you play or analyse are kept here, in this browser.</p>
      )}
      <ul class="games">
        {games.map((game) => (
          <li key={game.key}>
            <button type="button" disabled={!game.board} onClick={() => open(game)}>
              {game.board && <Thumbnail {...game.board} />}
              <strong>{game.title}</strong>
              <span>{game.details}</span>
            </button>
            <Button icon="remove" label={`Delete ${game.title}`} look="quiet" onClick={() => remove(game)} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
