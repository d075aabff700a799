// Each saved game has a key of its own, so that neither a new game nor another tab replaces one.

import { attempt } from "./notices";
import { lasting, pack, thisTab, unpack } from "./storage";

export type Kind = "play" | "analysis";

export interface Entry<Game> {
  /** Milliseconds since 1970. */
  savedAt: number;
  game: Game;
}

/** What a tab remembers for itself. */
interface Copy<Game> {
  key: string;
  /** The shelf's text under that key, when this tab last wrote or read it. */
  seen: string | null;
  /** Whether the shelf has refused the game as it now stands. */
  hasFailed: boolean;
  game: Game;
  /** The position that is on show. */
  path: number[];
}

export function savedKeys(kind: Kind): string[] {
  return lasting.keys().filter((key) => key.startsWith(`${kind}:`));
}

export function readEntry<Game>(key: string): Entry<Game> {
  const text = lasting.get(key);
  if (text === null) throw new Error("it has been deleted");
  const entry = unpack<Entry<Game>>(text);
  if (!entry.game) throw new Error("there is no game in it");
  return entry;
}

export function deleteEntry(key: string): void {
  lasting.set(key, null);
}

/** The place on the shelf of the game that this tab has open. */
export class Slot<Game> {
  #key: string;
  #seen: string | null = null;
  #hasFailed = false;

  /** `show` must throw, and change nothing, if the game is not sound. */
  constructor(
    private readonly kind: Kind,
    private readonly holder: { show(game: Game, path?: number[]): void; game(): Game; path(): number[] },
  ) {
    this.#key = this.#newKey();
    addEventListener("storage", () => this.#makeWay());
  }

  get key(): string {
    return this.#key;
  }

  get isSaved(): boolean {
    return this.#seen !== null;
  }

  /** Shows the game that this tab had before a reload, or else the last that any tab saved. */
  restore(): void {
    const [copy, latest] = [thisTab.get(this.kind), lasting.get(`latest:${this.kind}`)];
    attempt("Your saved game could not be opened, and is left as it was", () => {
      if (copy !== null) this.#resume(unpack(copy));
      else if (latest !== null && lasting.get(latest) !== null) this.open(latest);
    });
    this.remember();
  }

  open(key: string): void {
    if (!this.#mayLeave()) return;
    this.holder.show(readEntry<Game>(key).game);
    [this.#key, this.#seen] = [key, lasting.get(key)];
    this.#hasFailed = false;
    lasting.set(`latest:${this.kind}`, key);
    this.remember();
  }

  /** Shows another game, and leaves the last one on the shelf. Says whether it has. */
  begin(game: Game): boolean {
    if (!this.#mayLeave()) return false;
    this.holder.show(game);
    [this.#key, this.#seen] = [this.#newKey(), null];
    this.#hasFailed = false;
    lasting.set(`latest:${this.kind}`, null);
    this.remember();
    return true;
  }

  /** A game that is not worth a place is taken off the shelf, and kept by this tab alone. */
  save(isWorthAPlace = true): void {
    this.#write(isWorthAPlace);
    lasting.set(`latest:${this.kind}`, this.#key);
  }

  remember(): void {
    const copy: Copy<Game> = {
      key: this.#key,
      seen: this.#seen,
      hasFailed: this.#hasFailed,
      game: this.holder.game(),
      path: this.holder.path(),
    };
    thisTab.set(this.kind, pack(copy));
  }

  #resume({ key, seen, hasFailed, game, path }: Copy<Game>): void {
    this.holder.show(game, path);
    [this.#key, this.#seen, this.#hasFailed] = [key, seen, hasFailed];
    this.#makeWay();
  }

  #mayLeave(): boolean {
    return !this.#hasFailed || confirm("This browser could not save your game. Leave it, and lose it?");
  }

  #isTaken(): boolean {
    return lasting.get(this.#key) !== this.#seen;
  }

  /** If another tab has changed the same game, there are now two games. */
  #makeWay(): void {
    if (this.#isTaken()) this.#write(this.isSaved);
  }

  #write(isWorthAPlace: boolean): void {
    if (this.#isTaken()) [this.#key, this.#seen] = [this.#newKey(), null];
    const entry: Entry<Game> = { savedAt: Date.now(), game: this.holder.game() };
    const text = isWorthAPlace ? pack(entry) : null;
    this.#hasFailed = !lasting.set(this.#key, text);
    if (!this.#hasFailed) this.#seen = text;
    this.remember();
  }

  #newKey(): string {
    return `${this.kind}:${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;
  }
}
