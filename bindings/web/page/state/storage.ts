// Everything is stored as `{ "version": 1, "data": … }`, under a key that begins with `hnefi:`.

import { attempt } from "./notices";

const VERSION = 1;
const PREFIX = "hnefi:";

export function pack(data: unknown): string {
  return JSON.stringify({ version: VERSION, data });
}

/** What comes out is as yet unchecked. */
export function unpack<T>(text: string): T {
  const { version, data } = JSON.parse(text) ?? {};
  if (typeof version !== "number" || data === undefined || data === null)
    throw new Error("Hnefi did not write it");
  if (version !== VERSION)
    throw new Error(`it is stored in version ${version}, and this page reads version ${VERSION}`);
  return data;
}

/** A browser may refuse any use of its storage, and the page then says so and works without. */
class Area {
  constructor(private readonly storage: () => Storage) {}

  get(key: string): string | null {
    return this.#use((storage) => storage.getItem(PREFIX + key)) ?? null;
  }

  /** `null` removes it. Says whether it was done. */
  set(key: string, text: string | null): boolean {
    this.#use((storage) =>
      text === null ? storage.removeItem(PREFIX + key) : storage.setItem(PREFIX + key, text),
    );
    return this.get(key) === text;
  }

  keys(): string[] {
    const keys = this.#use((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  #use<T>(action: (storage: Storage) => T): T | undefined {
    return attempt("This browser is not saving your games", () => action(this.storage()));
  }
}

/** Shared by all tabs, and kept for good. */
export const lasting = new Area(() => localStorage);
/** This tab's own, and kept over a reload. */
export const thisTab = new Area(() => sessionStorage);
