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

function holds(key: string, game: string): boolean {
  try {
    return JSON.stringify(readEntry(key).game) === game;
  } catch {
    return false;
  }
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
  }

  get key(): string {
    return this.#key;
  }

  get isSaved(): boolean {
    return this.#seen !== null && !this.#hasFailed;
  }

  /** Whether the game has been saved, or should have been. */
  get holdsWork(): boolean {
    return this.#seen !== null || this.#hasFailed;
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
    this.#occupy(key);
  }

  /** Shows another game, and leaves the last one on the shelf. Says whether it has. */
  begin(game: Game): boolean {
    if (!this.#mayLeave()) return false;
    this.holder.show(game);
    this.#occupy(this.#newKey());
    return true;
  }

  /** A game that is not worth a place is taken off the shelf, and kept by this tab alone. */
  save(isWorthAPlace = true): void {
    // If another tab has changed the same game, there are now two games.
    if (lasting.get(this.#key) !== this.#seen) [this.#key, this.#seen] = [this.#newKey(), null];
    const entry: Entry<Game> = { savedAt: Date.now(), game: this.holder.game() };
    const text = isWorthAPlace ? pack(entry) : null;
    this.#hasFailed = !lasting.set(this.#key, text);
    if (!this.#hasFailed) this.#seen = text;
    lasting.set(`latest:${this.kind}`, this.#key);
    this.remember();
  }

  /** A link or a file that is opened again is not listed again. */
  saveUnlessShelved(): void {
    const game = JSON.stringify(this.holder.game());
    const twin = savedKeys(this.kind).find((key) => holds(key, game));
    if (twin) this.#occupy(twin);
    else this.save();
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
  }

  #mayLeave(): boolean {
    return !this.#hasFailed || confirm("This browser could not save your game. Leave it, and lose it?");
  }

  /** Takes a place as it now stands, or a new one. */
  #occupy(key: string): void {
    [this.#key, this.#seen, this.#hasFailed] = [key, lasting.get(key), false];
    lasting.set(`latest:${this.kind}`, key);
    this.remember();
  }

  #newKey(): string {
    return `${this.kind}:${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;
  }
}
