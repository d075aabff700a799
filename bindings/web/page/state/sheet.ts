import { batch, computed, signal } from "@preact/signals";
import { type GameRecord, positionOf, presets, readRules, recordOf } from "../hnefi";
import { recordedResult } from "../words";
import {
  addLine,
  endOf,
  follow,
  gameAt,
  lineTo,
  type Node,
  recordedLine,
  treeOf,
  variationsOf,
} from "./tree";

type Header = Omit<GameRecord, "moves">;

export const DEFAULT_RULES = presets()[0] ?? "";

/** A game's moves, and the one of them that is on show. */
export class Sheet {
  readonly header = signal<Header>(recordOf({ rules: DEFAULT_RULES, moves: [] }));
  /** The tree changes in place, so it is put in a new wrapper each time that it has. */
  readonly tree = signal({ root: treeOf({ ...this.header.value, moves: [] }) });
  readonly node = signal(this.tree.value.root);

  readonly #rulesId = computed(() => this.header.value.rules);
  readonly rules = computed(() => readRules(this.#rulesId.value));
  readonly game = computed(() => gameAt(this.node.value));
  readonly position = computed(() => positionOf(this.game.value));
  readonly firstPieces = computed(() => positionOf(gameAt(this.tree.value.root)).pieces);
  /** The last move of the main line. */
  readonly end = computed(() => endOf(this.tree.value.root));

  constructor(private readonly onEdit: () => void) {}

  get record(): GameRecord {
    return { ...this.header.value, moves: recordedLine(this.tree.value.root.children[0]) };
  }

  /** Shows the end of the game, unless a path is given. */
  load(record: GameRecord, path?: number[]): void {
    const root = treeOf(record);
    const node = path ? follow(root, path) : endOf(root);
    batch(() => {
      [this.header.value, this.tree.value, this.node.value] = [record, { root }, node];
    });
  }

  show(node: Node | null | undefined): void {
    if (node) this.node.value = node;
  }

  /** Plays some moves, and shows the last. Those that the tree has already are not added again. */
  play(moves: string[], from = this.node.value): void {
    this.edit(() => this.show(this.graft(this.#branchPoint(from), moves)));
  }

  /** A game with a result keeps its end, so what is tried after that goes into a variation that repeats its last move. */
  #branchPoint(node: Node): Node {
    const { parent, move } = node;
    if (!parent || !move || node !== this.end.peek() || !recordedResult(this.header.peek().tags)) return node;
    const twin = variationsOf(node).find((other) => other.move?.id === move.id);
    return twin ?? addLine(parent, [{ move: move.id }]) ?? node;
  }

  /** For use in an `edit`. It gives the last of the moves. */
  graft(from: Node, moves: string[]): Node {
    let node = from;
    for (const [index, id] of moves.entries()) {
      const known = node.children.find(({ move }) => move?.id === id);
      if (!known)
        return endOf(
          addLine(
            node,
            moves.slice(index).map((move) => ({ move })),
          ) ?? node,
        );
      node = known;
    }
    return node;
  }

  /** Takes away a move and all that follows from it. */
  remove(node: Node): void {
    const { parent } = node;
    if (!parent) return;
    this.edit(() => {
      parent.children = parent.children.filter((child) => child !== node);
      this.show(parent);
    });
  }

  /** Makes the line to a move the main one. */
  promote(node: Node): void {
    this.edit(() => {
      for (const step of lineTo(node)) {
        if (step.parent)
          step.parent.children = [step, ...step.parent.children.filter((child) => child !== step)];
      }
    });
  }

  edit(change: () => void): void {
    const end = this.end.peek();
    batch(() => {
      change();
      this.tree.value = { ...this.tree.peek() };
      if (this.end.peek() !== end) this.#forgetResult();
    });
    this.onEdit();
  }

  #forgetResult(): void {
    const { result: _result, termination: _termination, ...tags } = this.header.peek().tags;
    this.header.value = { ...this.header.peek(), tags };
  }
}
