// What passes between an `Engine` and its worker.

import type { Bell } from "./bell.js";

export type Task =
  | { kind: "start"; module: WebAssembly.Module; networks: Record<string, string> }
  | { kind: "lines"; lines: string[]; usesNetwork: boolean }
  | { kind: "read"; bytes: Uint8Array; rules: string | undefined }
  | { kind: "review"; game: string; nodes: number; network: string | null };

/** The commands that cannot wait for a task's end. */
export interface Bells {
  stop: Bell;
  ponderhit?: Bell;
}

export interface Request {
  task: Task;
  bells: Bells;
}

/** Requests are served in order, so each of these is about the oldest that has not ended. */
export type Response =
  | { kind: "began" }
  | { kind: "reply"; text: string }
  | { kind: "warning"; text: string }
  | { kind: "ended" }
  | { kind: "crashed"; cause: string };

export function isSearch(line: string): boolean {
  return /^\s*go\b(?!\s+perft\b)/i.test(line);
}
