// Problems that belong to no one part of the page. Each is shown until it is dismissed.

import { signal } from "@preact/signals";
import { causeOf } from "../words";

const MOST_SHOWN = 3;

export const notices = signal<string[]>([]);

export function dismiss(notice: string): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function complain(what: string, cause: unknown): void {
  const notice = `${what}: ${causeOf(cause)}`;
  if (!notices.peek().includes(notice)) notices.value = [...notices.peek(), notice].slice(-MOST_SHOWN);
}

/** Gives `undefined`, and says why, if the action fails. */
export function attempt<T>(what: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    complain(what, error);
    return undefined;
  }
}
