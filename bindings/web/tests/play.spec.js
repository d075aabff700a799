import { Engine, init, play, positionOf, presets, readRules } from "hnefi";
import { expect, test } from "./fixtures.js";

/** A game of Brandubh with a capture, a call of each kind and an escape. */
const ESCAPE = {
  toCapture: "d2-c2 d3-c3 b4-b3 d5-c5 d1-d3",
  toCall: "d4-d5 d3-d2 d5-g5 g4-g3 c5-c6 g3-f3 c6-b6",
  toBlock: "d6-g6",
  toEnd: "g5-g1",
};

test.beforeAll(init);

for (const side of ["Attackers", "Defenders"]) {
  test(`a whole game as the ${side.toLowerCase()}, against the engine`, async ({ table }) => {
    // The limit bounds the test's length, however the game goes.
    const rules = "brandubh plies:30";
    await table.newGame(rules, "Easy", side);
    const adviser = new Engine();
    let game = { rules, moves: [] };
    try {
      while (!positionOf(game).outcome) {
        const { sideToMove, legalMoves } = positionOf(game);
        if (sideToMove === side.toLowerCase()) {
          const { bestMove } = await adviser.search(game, { nodes: 50_000 });
          const { from, to } = legalMoves.find(({ id }) => id === bestMove);
          await table.play(`${from}-${to}`);
        }
        game = play(game, (await table.moves.nth(game.moves.length).textContent()).split("×")[0]);
      }
    } finally {
      adviser.terminate();
    }
    const { fen, outcome } = positionOf(game);
    await expect(table.status).toContainText(outcome.winner ? `The ${outcome.winner} win` : "A draw");
    await expect(table.status).toContainText(outcome.explanation, { ignoreCase: true });
    expect(await table.exported("FEN")).toBe(fen);
  });
}

test("two players see captures, calls and the end", async ({ table }) => {
  await table.newGame("brandubh", "Two players");
  await table.play(ESCAPE.toCapture);
  await expect(table.status).toContainText("Attacker d1 to d3, captures c3");
  await table.holds("c3", "empty");
  await expect(table.page.getByRole("region", { name: "Defenders" })).toContainText("4 pieces, 1 lost");
  await expect(table.page.locator(".square.moved")).toHaveCount(2);

  await table.play(ESCAPE.toCall);
  await expect(table.status).toContainText("Tuichu!");
  await expect(table.page.locator(".arrow.escape")).toHaveCount(2);
  await table.play(ESCAPE.toBlock);
  await expect(table.status).toContainText("Raichi!");
  await table.play(ESCAPE.toEnd);
  await expect(table.status).toContainText("The defenders win The king has escaped.");
  await table.press("Review");
  await expect(table.page.getByRole("region", { name: "Review" })).toBeVisible();
  await table.press("Play");
  await table.press("Undo");
  await expect(table.status).toContainText("Defenders to move");
});

test("a move slides, and its capture falls", async ({ table }) => {
  await table.newGame("brandubh", "Two players");
  await table.play("d2-c2 d3-c3 b4-b3 d5-c5");
  await table.holds("c5", "defender");
  await table.page.emulateMedia({ reducedMotion: "no-preference" });
  // With the animations' clock stopped, they stay to be seen however slow the machine is.
  const devTools = await table.page.context().newCDPSession(table.page);
  await devTools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await table.play("d1-d3");
  const animated = () =>
    table.page.locator(".pieces").evaluate((layer) =>
      layer
        .getAnimations({ subtree: true })
        .map(({ effect }) => effect.target.dataset.on)
        .sort(),
    );
  await expect.poll(animated).toEqual(["d3", "gone c3"]);
});

test("a piece shows its squares, and can be dragged", async ({ table }) => {
  await table.newGame("brandubh", "Two players");
  const targets = table.page.getByRole("gridcell", { name: "move here" });
  await table.square("d1").click();
  await expect(targets).toHaveCount(4);
  await table.square("d1").click();
  await expect(targets).toHaveCount(0);

  await table.square("d1").dragTo(table.square("a1"));
  await table.square("d3").dragTo(table.square("c3"));
  await table.square("d1").dragTo(table.square("b1"));
  await expect(table.moves).toHaveText(["d1-b1"]);
  await table.holds("a1", "empty, corner, escape");
});

test("the keyboard moves pieces, types moves and steps back", async ({ table }) => {
  await table.newGame("brandubh", "Two players");
  await table.page.locator('[role="gridcell"][tabindex="0"]').focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowLeft", "Space"])
    await table.page.keyboard.press(key);
  await expect(table.moves).toHaveText(["d2-c2"]);

  const entry = table.page.getByLabel("Type a move");
  await entry.fill("d3 d7");
  await entry.press("Enter");
  await expect(table.page.getByText("d3-d7 cannot be played: the piece on d4 is in the way")).toBeVisible();
  await entry.fill("D3-C3");
  await entry.press("Enter");
  await table.holds("c3", "defender");
  await entry.blur();
  await table.page.keyboard.press("ArrowLeft");
  await table.holds("c3", "empty");
  await expect(table.status).toContainText("An earlier position");
});

test("a hint is a legal move, and undo takes back the engine's reply too", async ({ table }) => {
  await table.newGame("brandubh", "Hard", "Attackers");
  await table.press("Hint");
  await expect(table.page.locator(".arrow.best")).toHaveCount(1);
  await table.play((await table.status.textContent()).match(/Hint: (\w+-\w+)/)[1]);
  await expect(table.moves).toHaveCount(2);
  await table.press("Undo");
  await expect(table.moves).toHaveCount(0);
});

test("undo and a new game drop the search that they interrupt", async ({ table, site }) => {
  // The engine cannot reply at `max` without a network, so only a stop can free it.
  site.alter = (path, body) => (path.endsWith(".net") ? new Promise(() => {}) : body);
  await table.newGame("tablut", "Max", "Defenders");
  await table.play("e3-a3");
  await expect(table.status).toContainText("Hnefi is thinking");
  await table.press("Undo");
  await table.play("e3-b3");
  await expect(table.moves).toHaveText(["e3-b3"]);
  await table.newGame("brandubh", "Medium", "Defenders");
  await expect(table.status).toContainText("Your move");
  await expect(table.moves).toHaveCount(1);
});

test("every preset is drawn and explained as the engine has it", async ({ table }) => {
  for (const name of presets()) {
    const { squares, explanation } = readRules(name);
    await table.newGame(name, "Two players");
    await expect(table.page.locator(".squares .square")).toHaveCount(squares.length);
    await expect(table.page.locator(".squares .mark")).toHaveCount(
      squares.filter(({ kind, isEscape }) => kind !== "plain" || isEscape).length,
    );
    await expect(table.page.locator(".rules section p")).toHaveText(
      explanation.flatMap(({ points }) => points),
    );
  }
});

test("a bad rules string is refused with its cause", async ({ table }) => {
  await table.press("New game");
  await table.dialog.getByLabel("Rules string").fill("dim:4");
  await expect(table.dialog.getByRole("alert")).toContainText("dim");
  await expect(table.button("Start")).toBeDisabled();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a new game shows its opponent, its side and what is wrong without scrolling", async ({ table }) => {
    await table.press("New game");
    for (const name of ["Easy", "Defenders"])
      await expect(table.dialog.getByRole("radio", { name, exact: true })).toBeInViewport({ ratio: 1 });

    await table.dialog.getByLabel("Rules string").fill("dim:4");
    const problem = table.dialog.getByRole("alert");
    await expect(problem).toContainText("dim");
    const overlap = async () => {
      const [{ y, height }, footer] = [
        await problem.boundingBox(),
        await table.dialog.locator("footer").boundingBox(),
      ];
      return y + height - footer.y;
    };
    await expect.poll(overlap).toBeLessThanOrEqual(0);
  });

  test("held sideways, it keeps the board in sight beside the buttons that step", async ({ table }) => {
    await table.page.setViewportSize({ width: 640, height: 360 });
    await table.press("Analyse");
    await table.button("Next move").evaluate((button) => button.scrollIntoView({ block: "end" }));
    await expect(table.page.getByRole("grid")).toBeInViewport({ ratio: 1 });
  });

  test("the largest board fits, and is played by touch", async ({ table }) => {
    await table.newGame("alea-evangelii", "Two players");
    await table.square("c1").tap();
    await table.square("c2").tap();
    await expect(table.moves).toHaveText(["c1-c2"]);
    for (const view of ["Play", "Analyse", "Set up"]) {
      await table.press(view);
      await table.page.evaluate(() => scrollTo(0, 0));
      await expect(table.page.getByRole("grid")).toBeInViewport({ ratio: 1 });
      expect(await table.page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
    }
  });
});

test("a chain in Berserk keeps its piece in hand until it ends or is stopped", async ({ table }) => {
  await table.newGame("berserk start:/3c7/9N1/1tT6t1/11/11/11/1tT8/7K3/11/9t1/11/", "Two players");
  await table.holds("d1", "commander");
  const placeOfUndo = await table.button("Undo").boundingBox();
  await table.play("d1-d3");
  await expect(table.status).toContainText("Attackers to move d3 may go on, or stop.");
  expect(await table.button("Undo").boundingBox()).toEqual(placeOfUndo);
  await table.square("d3").click();
  await table.square("d7").click();
  await expect(table.status).toContainText("Defenders to move");
  await table.press("Undo");
  await table.press("Stop here");
  await table.play("j2-j4");
  await expect(table.moves).toHaveText(["d1-d3×c3", "d3 stops", "j2-j4×j3"]);
  await expect(table.page.locator(".turn")).toHaveText(["1", ""]);
});
