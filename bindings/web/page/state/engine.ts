import { Engine } from "../hnefi";
import { complain } from "./notices";

let engine: Engine | undefined = new Engine();
const warnings = new Set<string>();

export interface Controls {
  signal: AbortSignal;
  onWarning(text: string): void;
}

function onWarning(text: string): void {
  if (!warnings.has(text)) complain("Not at full strength", text);
  warnings.add(text);
}

/** Sets the engine to work, and gives the function that stops it. */
export function withEngine(work: (engine: Engine, controls: Controls) => Promise<void>): () => void {
  const controller = new AbortController();
  engine ??= new Engine();
  work(engine, { signal: controller.signal, onWarning }).catch((error) => {
    if (controller.signal.aborted) return;
    complain("Reload the page to go on", error);
    engine?.terminate();
    engine = undefined;
  });
  return () => controller.abort();
}
