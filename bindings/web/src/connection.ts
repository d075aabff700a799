import { networks } from "../wasm/networks.js";
import { makeBell, ring } from "./bell.js";
import type { Bells, Request, Response, Task } from "./messages.js";
import { compiledModule } from "./module.js";
import { startWorker } from "./platform.js";

export interface Listeners {
  onReply?(text: string): void;
  onWarning?(text: string): void;
}

/** A task that has been given to the worker. */
export interface Ticket {
  task: Task;
  began: Promise<void>;
  ended: Promise<void>;
  /** Takes effect even while the task runs. */
  interrupt(command: keyof Bells): void;
  isStopped: boolean;
}

interface Pending extends Listeners {
  ticket: Ticket;
  begin(): void;
  end(error?: Error): void;
}

/** A worker, and the tasks that it has yet to finish. */
export class Connection {
  #pending: Pending[] = [];
  #closure: Error | undefined;
  #worker;

  constructor() {
    const module = compiledModule();
    this.#worker = startWorker<Request, Response>(
      (response) => this.#receive(response),
      (cause) => this.#receive({ kind: "crashed", cause }),
    );
    // Whatever is asked next is told of a failure.
    this.submit({ kind: "start", module, networks }, {}).ended.catch(() => {});
  }

  /** Oldest first. */
  get tickets(): Ticket[] {
    return this.#pending.map(({ ticket }) => ticket);
  }

  submit(task: Task, listeners: Listeners, mayPonder = false): Ticket {
    if (this.#closure) throw this.#closure;
    const bells: Bells = mayPonder ? { stop: makeBell(), ponderhit: makeBell() } : { stop: makeBell() };
    const [began, ended] = [deferred(), deferred()];
    const ticket: Ticket = {
      task,
      began: began.promise,
      ended: ended.promise,
      isStopped: false,
      interrupt(command) {
        ticket.isStopped ||= command === "stop";
        if (bells[command]) ring(bells[command]);
      },
    };
    const end = (error?: Error) => {
      Object.values(bells).forEach(ring);
      began.settle();
      ended.settle(error);
    };
    this.#pending.push({ ...listeners, ticket, begin: began.settle, end });
    this.#worker.postMessage({ task, bells });
    return ticket;
  }

  close(reason: Error): void {
    this.#closure ??= reason;
    for (const pending of this.#pending.splice(0)) pending.end(reason);
    this.#worker.terminate();
  }

  #receive(response: Response): void {
    const oldest = this.#pending[0];
    if (response.kind === "began") oldest?.begin();
    else if (response.kind === "reply") oldest?.onReply?.(response.text);
    else if (response.kind === "warning") oldest?.onWarning?.(response.text);
    else if (response.kind === "ended") this.#pending.shift()?.end();
    else this.close(new Error(`the engine has failed: ${response.cause}`));
  }
}

function deferred() {
  let settle: (error?: Error) => void = () => {};
  const promise = new Promise<void>((resolve, reject) => {
    settle = (error) => (error ? reject(error) : resolve());
  });
  return { promise, settle };
}
