import { readFileSync } from "node:fs";
import { expect, store, test } from "./fixtures.js";

const ANNOTATED = '[Black "Þóra"]\n[Rules "brandubh"]\n\n1. d2c2?! {early} (1. d2e2) 1... d3c3\n';

// An engine that thought all through each test would only slow it down.
test.beforeEach(({ context }) => store(context, { "hnefi:evaluation": '{"version":1,"data":false}' }));

test("the engine shows its lines, and follows the position", async ({ table }) => {
  await table.paste("7/7/7/2k4/7/5a1/7 d", "brandubh");
  await table.page.getByRole("switch").check();
  const lines = table.page.getByRole("region", { name: "Engine" }).getByRole("button");
  await expect(lines).toHaveText([/^#−2 /, /./, /./]);
  await expect(table.page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
  await expect(table.page.locator(".arrow:is(.best, .lesser)")).toHaveCount(3);
  await lines.first().click();
  await expect(lines.first()).toHaveText(/^#−1 f2/);
  await expect(lines.first()).toHaveAccessibleName(/^#−1: Attacker f2 to /);
  await table.page.getByRole("switch").uncheck();
  await expect(table.page.locator(".arrow.best")).toHaveCount(0);
});

test("other moves become variations, which survive a reload and can be promoted or deleted", async ({
  table,
}) => {
  await table.paste(ANNOTATED);
  await table.press("Previous move");
  await table.play("d3-e3");
  await table.page.reload();
  await table.holds("e3", "defender");
  expect(await table.exported("PGN")).toContain("1. d2c2?! {early} (1. d2e2) 1... d3c3 (1... d3e3)");
  await table.press("Make main line");
  await expect(table.moves).toHaveText(["d2-c2?!", "d3-e3"]);
  await table.press("Delete from here");
  expect(await table.exported("PGN")).toBe(`${ANNOTATED}\n`);
});

test("the keyboard reaches variations, and a move's mark is spoken", async ({ table }) => {
  await table.paste('[Rules "brandubh"]\n1. d2c2?! (1. d2e2) (1. d2f2)');
  const shown = table.page.locator('.move[aria-current="true"]');
  for (const [key, name] of [
    ["Shift+ArrowRight", "1. Attacker d2 to e2"],
    ["Shift+ArrowLeft", "1. Attacker d2 to c2, inaccuracy"],
    ["Shift+ArrowLeft", "1. Attacker d2 to f2"],
  ]) {
    await table.page.keyboard.press(key);
    await expect(shown).toHaveAccessibleName(name);
  }
});

test("a file that is not chosen after all leaves the dialog open, and can be chosen again", async ({
  table,
}) => {
  await table.offer("d2d6", "brandubh");
  const chooser = table.dialog.getByLabel("choose a file");
  await chooser.setInputFiles({ name: "empty", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  await expect(table.dialog.getByRole("alert")).toContainText("no game");
  await Promise.all([table.page.waitForEvent("filechooser"), chooser.click()]);
  await expect(chooser).toHaveValue("");
  await chooser.dispatchEvent("cancel", { bubbles: true });
  await table.dialog.getByRole("button", { name: "Open", exact: true }).click();
  await expect(table.dialog.getByRole("alert")).toContainText("in the way");
  await table.page.keyboard.press("Escape");
  await table.press("Open");
  await expect(table.dialog.getByLabel("Paste a record")).toBeEmpty();
});

test("a file replaces the text that is being read, however late the next frame is", async ({ table }) => {
  await table.page.clock.pauseAt(Date.now() + 60_000);
  await table.offer("d2d6", "brandubh");
  const chooser = table.dialog.getByLabel("choose a file");
  await chooser.setInputFiles({ name: "empty", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  const firstAnswer = await table.dialog.getByRole("alert").filter({ hasText: /./ }).textContent();
  expect(firstAnswer).toContain("no game");
});

test("moves that are tried after a resignation leave the game and its result as they were", async ({
  table,
}) => {
  await table.paste("1. d2c2 d3c3 2. resigned", "brandubh");
  for (const move of ["b4-b3", "b4-b5"]) {
    await table.moves.last().click();
    await table.play(move);
  }
  await table.page.reload();
  await table.holds("b5", "attacker");
  expect(await table.exported("PGN")).toMatch(
    /\[Result "1-0"\].*resignation.*1\. d2c2 d3c3 \(1\.\.\. d3c3 2\. b4b3 \(2\. b4b5\)\)/s,
  );
});

test("a review graphs the game, and offers the better move", async ({ table }) => {
  // The attackers could take the king, and let him escape.
  await table.paste("7/7/1a5/k6/a6/7/1a5 a moves b1c1 a4a7", "brandubh");
  await table.press("Review the game");
  const review = table.page.getByRole("region", { name: "Review" });
  await expect(review).toHaveAttribute("aria-busy", "false");
  await expect(review.getByRole("img")).toContainText("?");
  await table.press("Next mistake");
  await expect(table.page.locator(".arrow.better")).toHaveCount(1);
  await review.getByRole("button", { name: "Better was b5-a5" }).click();
  await expect(table.page.locator('.variation [aria-current="true"]')).toHaveCount(1);
  expect(await table.exported("PGN")).toMatch(/\[Result "1-0"\][\s\S]*b1c1\?\? \(1\. b5a5\)/);
});

test("links and downloads give the same game", async ({ table, visit }) => {
  await table.paste(ANNOTATED);
  await table.press("Previous move");
  const other = await visit(await table.exported("Link"));
  await other.holds("c2", "attacker");
  await other.holds("c3", "empty");
  expect(await other.exported("PGN")).toBe(`${ANNOTATED}\n`);
  await other.page.close();

  for (const name of ["PGN", "OpenTafl record"]) {
    await table.press("Share");
    const [download] = await Promise.all([
      table.page.waitForEvent("download"),
      table.press(`Download the ${name}`),
    ]);
    await table.press("Close");
    // As Windows PowerShell would save it.
    const text = `\ufeff${readFileSync(await download.path(), "utf8").replaceAll("\n", "\r\n")}`;
    await table.press("Open");
    await table.dialog
      .getByLabel("choose a file")
      .setInputFiles({ name: "game", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") });
    await expect(table.dialog).toBeHidden();
    expect(await table.exported("PGN"), name).toContain('[Black "Þóra"]');
    expect(await table.exported("PGN"), name).toContain("{early} (1. d2e2) 1... d3c3");
  }
});

test("the link of a game with no moves, under any rules, opens it", async ({ table, visit }) => {
  await table.newGame("tablut ks:s", "Two players");
  const other = await visit(await table.exported("Link"));
  expect(await other.exported("PGN")).toBe(await table.exported("PGN"));
  await expect(other.button("Analyse")).toHaveAttribute("aria-current", "true");
  await expect(other.notices).toHaveCount(0);
});

test("of several games one is chosen, and the bad ones are named", async ({ table }) => {
  await table.offer(
    '[Event "One"]\n1. d2c2\n\n[Event "Two"]\n1. d2d6\n\n[Event "Three"]\n1. d2e2',
    "brandubh",
  );
  await expect(table.dialog.getByRole("alert")).toContainText(/line 5: .*in the way/);
  await table.dialog.getByRole("button", { name: "Three" }).click();
  await expect(table.moves).toHaveText(["d2-e2"]);
});

test("a bad record or link is refused with its cause, and changes nothing", async ({ table, site }) => {
  await table.paste(ANNOTATED);
  for (const [text, cause] of [
    ["", "no game"],
    ['[Rules "brandubh"]\n[FEN "7/7/7/kk5/7/7/7 a"]', "more than one king"],
    ["x".repeat(9 << 20), "8 MiB"],
  ]) {
    await table.press("Open");
    await table.dialog
      .getByLabel("choose a file")
      .setInputFiles({ name: "bad", mimeType: "text/plain", buffer: Buffer.from(text) });
    await expect(table.dialog.getByRole("alert")).toContainText(cause);
    await table.press("Close");
  }
  for (const [hash, cause] of [
    ["rules=brandubh&game=d2d6", "in the way"],
    ["rules=chess&game=e2e4", "chess"],
    ["rules=brandubh&game=d2c2&at=5", "the game has 1"],
    ["%zz", "no game"],
  ]) {
    await table.page.goto(`${site.url}#${hash}`);
    await expect(table.notices).toContainText(cause);
    await table.press("Dismiss");
  }
  await expect(table.moves).toHaveText(["d2-c2?!", "d3-c3"]);
});

test("names and comments stay text", async ({ table }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await table.paste(`[Black "${markup}"]\n[Event "${markup}"]\n[Rules "brandubh"]\n1. d2c2 {${markup}}`);
  await table.press("Games");
  await expect(table.page.getByText(markup)).toHaveCount(4);
  await expect(table.page.locator("img")).toHaveCount(0);
});

test("a position is set up by hand, and then analysed and played", async ({ table }) => {
  await table.press("Analyse");
  await table.press("Set up");
  await table.page.getByRole("combobox").selectOption("brandubh");
  await table.press("Clear the board");
  for (const [tool, square] of [
    ["King", "c4"],
    ["Attacker", "a1"],
  ]) {
    await table.choose(tool);
    await table.square(square).click();
  }
  await expect(table.page.getByText("the attacker on a1 may not stand there")).toBeVisible();
  await expect(table.button("Analyse it")).toBeDisabled();

  await table.page.reload();
  await table.square("a1").dragTo(table.square("f2"));
  await table.choose("Defenders");
  await table.press("Analyse it");
  expect(await table.exported("FEN")).toBe("7/7/7/2k4/7/5a1/7 d 0");
  await table.press("Play on");
  await table.press("Start");
  await table.play("c4-c7");
  await expect(table.moves).toHaveCount(2);
  await table.play("c7-a7");
  await expect(table.status).toContainText("The defenders win");
});
