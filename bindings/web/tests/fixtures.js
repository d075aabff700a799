import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

/** Each tab writes these entries itself as it loads, since those of another tab would reach it only after a while. */
export const store = (context, entries) =>
  context.addInitScript((entries) => location.host && Object.assign(localStorage, entries), entries);

/** The page, as a player sees it. */
export class Table {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status", { name: "State of the game" });
    this.moves = page.getByRole("region", { name: "Moves" }).locator("> .move");
    this.dialog = page.getByRole("dialog");
    this.notices = page.locator(".notice");
  }

  square = (name) => this.page.locator(`[data-square="${name}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  choose = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  holds = (square, contents) =>
    expect(this.square(square)).toHaveAccessibleName(new RegExp(`^${square}, ${contents}`));

  async newGame(rules, opponent, side) {
    await this.press("New game");
    await this.dialog.getByLabel("Rules string").fill(rules);
    await this.choose(opponent);
    if (side) await this.choose(side);
    await this.press("Start");
    await expect(this.dialog).toBeHidden();
  }

  /** Taps out moves such as `d1-d3 e5-e2`. */
  async play(moves) {
    for (const [from, to] of moves.split(" ").map((move) => move.split("-"))) {
      await this.square(from).click();
      await this.square(to).click();
    }
  }

  async paste(text, rules) {
    await this.offer(text, rules);
    await expect(this.dialog).toBeHidden();
  }

  async offer(text, rules) {
    await this.press("Analyse");
    await this.press("Open");
    await this.dialog.getByLabel("Paste a record").fill(text);
    if (rules) await this.dialog.getByRole("combobox").selectOption(rules);
    await this.dialog.getByRole("button", { name: "Open", exact: true }).click();
  }

  async exported(name) {
    await this.press("Share");
    const text = await this.dialog.getByRole("textbox", { name, exact: true }).inputValue();
    await this.press("Close");
    return text;
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async site({}, use) {
    const site = await serve();
    await use(site);
    site.close();
  },

  /** Opens a tab. No tab may throw, or ask another site for anything. */
  async visit({ context, site }, use) {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => request.url().includes(site.origin) || faults.push(request.url()));
    await use(async (url = site.url) => {
      const table = new Table(await context.newPage());
      await table.page.goto(url);
      await expect(table.status).toBeVisible();
      return table;
    });
    expect(faults).toEqual([]);
  },

  table: async ({ visit }, use) => use(await visit()),
});
