import { signal } from "@preact/signals";
import type { Game } from "../hnefi";

/** A new game may be given the position to `start` from. */
type Dialog = { name: "new-game"; start?: Omit<Game, "moves"> } | { name: "open" | "share" | "games" };

export const dialog = signal<Dialog | null>(null);

export function showDialog(shown: Dialog): void {
  dialog.value = shown;
}

export function closeDialog(): void {
  dialog.value = null;
}
