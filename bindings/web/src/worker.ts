// The engine's own thread.

import instantiate, { readRecords, review, Session, supplyNetwork } from "../wasm/hnefi.js";
import { type Bell, hasRung } from "./bell.js";
import { type Bells, isSearch, type Request, type Response } from "./messages.js";
import { joinParent, readBytes } from "./platform.js";

/** How often the bells are looked at, in milliseconds. A look holds a search up, so a long one looks less often. */
const POLL_PERIOD = 25;
const LONGEST_POLL_PERIOD = 100;

let session: Session;
let addresses: Record<string, string> = {};
/** Each gives the reason why it has failed, if it has. */
const downloads = new Map<string, Promise<string | null>>();

let queue = Promise.resolve();
const parent = joinParent<Response, Request>((request) => {
  queue = queue
    .then(() => serve(request))
    .then(
      () => parent.postMessage({ kind: "ended" }),
      (error) => parent.postMessage({ kind: "crashed", cause: error.message }),
    );
});

async function serve({ task, bells }: Request): Promise<void> {
  parent.postMessage({ kind: "began" });
  const host = hostFor(bells);
  switch (task.kind) {
    case "start":
      if (hasRung(bells.stop)) throw new Error("the page's security policy must allow connect-src blob:");
      await instantiate({ module_or_path: task.module });
      [session, addresses] = [Session.start(), task.networks];
      return;
    case "read":
      return host.reply(readRecords(task.bytes, task.rules));
    case "review":
      await awaitNetwork(task.network, bells.stop);
      return review(task.game, task.nodes, host);
    case "lines":
      for (const line of task.lines) {
        const network = session.network();
        if (task.usesNetwork && evaluates(line)) await awaitNetwork(network, bells.stop);
        session.converse(line, host);
        const chosen = session.network();
        if (task.usesNetwork && chosen && chosen !== network) download(chosen);
      }
  }
}

function evaluates(line: string): boolean {
  return isSearch(line) || /^\s*(bench|eval)\b/i.test(line);
}

function hostFor(bells: Bells) {
  const unheard = Object.entries(bells);
  let [nextPoll, period] = [0, POLL_PERIOD];
  return {
    reply: (text: string) => parent.postMessage({ kind: "reply", text }),
    interruption(): string | undefined {
      if (performance.now() < nextPoll) return undefined;
      const index = unheard.findIndex(([, bell]) => hasRung(bell));
      nextPoll = performance.now() + period;
      period = Math.min(2 * period, LONGEST_POLL_PERIOD);
      return index < 0 ? undefined : unheard.splice(index, 1)[0]?.[0];
    },
  };
}

/** A download that has failed is tried again the next time. */
function download(file: string): Promise<string | null> {
  const fail = (error: Error) => {
    downloads.delete(file);
    return error.message;
  };
  const outcome =
    downloads.get(file) ??
    readBytes(addresses[file] ?? file)
      .then(supplyNetwork)
      .then(() => null, fail);
  downloads.set(file, outcome);
  return outcome;
}

/** A stop ends the wait, though not the download. */
async function awaitNetwork(file: string | null | undefined, stop: Bell): Promise<void> {
  if (!file) return;
  const outcome = download(file);
  let failure: string | null | undefined;
  do {
    failure = await Promise.race([outcome, new Promise<undefined>((wake) => setTimeout(wake, POLL_PERIOD))]);
  } while (failure === undefined && !hasRung(stop));
  if (!failure) return;
  const text = `the network ${file} could not be loaded (${failure}), so the engine is using its weaker hand-written evaluation`;
  parent.postMessage({ kind: "warning", text });
}
