import { asBytes } from "./arguments.js";
import { Connection, type Listeners, type Ticket } from "./connection.js";
import { type Game, movesOf, positionOf } from "./game.js";
import { isSearch, type Task } from "./messages.js";
import type { Contents } from "./records.js";
import { type Level, type Report, type Stage, withInfo } from "./reports.js";
import { readRules } from "./rules.js";

const ERROR = "info string error: ";
const REVIEW_NODES = 300_000;

interface Options {
  /** Stops the work at once. The promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Told if the network cannot be fetched. The engine then goes on without it. */
  onWarning?(text: string): void;
}

/** Without a limit, a search at `max` lasts until it is aborted or has nothing more to find. */
export interface SearchOptions extends Options {
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  moveTime?: number;
  /** `max` unless given. */
  level?: Level;
  /** How many of the best lines to find. */
  lines?: number;
  onProgress?(report: Report): void;
}

export interface ReviewOptions extends Options {
  /** For each position; 300,000 unless given. */
  nodes?: number;
  /** Called for each position in turn, with the number of moves before it. */
  onProgress?(stage: Stage, index: number): void;
}

/** The engine, in a worker of its own. It does one thing at a time, in the order of asking. */
export class Engine {
  /** Is given each line that answers {@link send}. */
  onLine: (line: string) => void = () => {};

  #connection = new Connection();

  /** Says one or more lines of the protocol. The promise gives the replies that came while they were obeyed. */
  async send(lines: string): Promise<string[]> {
    const replies: string[] = [];
    const onReply = (reply: string) => {
      replies.push(reply);
      this.onLine(reply);
    };
    await Promise.all(lines.split("\n").map((line) => this.#sendLine(line, onReply)));
    return replies;
  }

  /** Searches a game's last position. This sets the options `Rules`, `Level`, `MultiPV` and `UCI_ShowWDL`. */
  async search(game: Game, options: SearchOptions = {}): Promise<Report> {
    const { depth, moveTime, level = "max" } = options;
    // The protocol holds no level to a search that has no limit.
    const nodes = options.nodes ?? (level === "max" ? undefined : Number.MAX_SAFE_INTEGER);
    const limits = Object.entries({ depth, nodes, movetime: moveTime }).filter(
      ([, limit]) => limit !== undefined,
    );
    const settings = {
      Rules: readRules(game.rules).text,
      Level: level,
      MultiPV: options.lines ?? 1,
      UCI_ShowWDL: true,
    };
    const moves = movesOf(game).map((move) => move.id);
    const lines = [
      ...Object.entries(settings).map(([name, value]) => `setoption name ${name} value ${value}`),
      `position fen ${positionOf({ ...game, moves: [] }).fen} moves ${moves.join(" ")}`,
      `go ${limits.flat().join(" ")}`,
      // An infinite search that has ended by itself keeps its answer until it hears this.
      "stop",
    ];
    let report: Report = { bestMove: null, lines: [], nodes: 0, nodesPerSecond: 0 };
    await this.#run({ kind: "lines", lines, usesNetwork: level === "max" }, options, (reply) => {
      if (reply.startsWith(ERROR)) throw new Error(reply.slice(ERROR.length));
      if (!reply.startsWith("info depth")) return;
      report = withInfo(report, reply);
      options.onProgress?.(report);
    });
    return report;
  }

  /** Searches every position of a game, and judges the move that led to it. */
  async review(game: Game, options: ReviewOptions = {}): Promise<Stage[]> {
    // An error in the worker would be the end of it, so a bad game is refused here.
    movesOf(game);
    const { network } = readRules(game.rules);
    const { nodes = REVIEW_NODES } = options;
    if (!(nodes >= 1)) throw new RangeError(`nodes must be 1 or more, not ${nodes}`);
    const stages: Stage[] = [];
    await this.#run({ kind: "review", game: JSON.stringify(game), nodes, network }, options, (reply) => {
      const stage = JSON.parse(reply);
      stages.push(stage);
      options.onProgress?.(stage, stages.length - 1);
    });
    return stages;
  }

  /** As the function `readRecords`, for a file so large that it would hold up the caller's thread. */
  async readRecords(input: string | Uint8Array | ArrayBuffer, rules?: string): Promise<Contents> {
    const chosen = rules === undefined ? rules : readRules(rules).text;
    let contents = "";
    await this.#run({ kind: "read", bytes: asBytes(input), rules: chosen }, {}, (reply) => {
      contents = reply;
    });
    return JSON.parse(contents);
  }

  /** Ends the worker, and rejects whatever it has not finished. Node does not exit before this or `quit`. */
  terminate(): void {
    this.#connection.close(new Error("the engine has been terminated"));
  }

  /** If `onReply` throws, the task is stopped and fails with that error. */
  async #run(task: Task, { signal, onWarning }: Options, onReply: (text: string) => void): Promise<void> {
    signal?.throwIfAborted();
    const errors: unknown[] = [];
    const hear = (text: string) => {
      if (signal?.aborted || errors.length > 0) return;
      try {
        onReply(text);
      } catch (error) {
        errors.push(error);
        stop();
      }
    };
    const ticket = this.#connection.submit(task, { onWarning, onReply: hear });
    const stop = () => ticket.interrupt("stop");
    signal?.addEventListener("abort", stop);
    await ticket.ended.finally(() => signal?.removeEventListener("abort", stop));
    signal?.throwIfAborted();
    if (errors.length > 0) throw errors[0];
  }

  async #sendLine(line: string, onReply: (line: string) => void): Promise<void> {
    const command = line.trim().toLowerCase();
    const { tickets } = this.#connection;
    const searches = tickets.filter(isRunningSearch);
    if (command === "isready" && searches[0]) {
      // It never waits for a search, during which the worker could not hear it.
      await searches[0].began;
      return onReply("readyok");
    }
    if (command === "stop") for (const ticket of tickets.filter(isWork)) ticket.interrupt("stop");
    if (command === "quit") for (const ticket of searches) ticket.interrupt("stop");
    if (command === "ponderhit") searches[0]?.interrupt("ponderhit");

    const listeners: Listeners = { onReply, onWarning: (text) => onReply(ERROR + text) };
    const task: Task = { kind: "lines", lines: [line], usesNetwork: true };
    await this.#connection.submit(task, listeners, /\bponder\b/.test(command)).ended;
    if (command === "quit") this.terminate();
  }
}

function isWork({ task }: Ticket): boolean {
  return task.kind !== "start";
}

function isRunningSearch({ task, isStopped }: Ticket): boolean {
  return !isStopped && task.kind === "lines" && task.lines.some(isSearch);
}
