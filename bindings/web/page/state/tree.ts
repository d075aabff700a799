// A record as a tree of moves, in which a node's first child carries on its line.

import { type Game, type GameRecord, type Move, movesOf, type RecordMove, type Side } from "../hnefi";

export interface Node {
  /** The rules and the first position. */
  start: Omit<Game, "moves">;
  /** The root has neither. */
  parent: Node | null;
  move: Move | null;
  children: Node[];
  /** A turn is all that the side that began the game plays, and then all that the other side does. */
  turn: number;
  /** Whether the move is in the second half of its turn. */
  isReply: boolean;
  mark?: string;
  comment?: string;
}

export function treeOf({ rules, fen, moves }: GameRecord): Node {
  const root: Node = {
    start: { rules, fen },
    parent: null,
    move: null,
    children: [],
    turn: 1,
    isReply: false,
  };
  addLine(root, moves);
  return root;
}

/** Adds the moves as the node's last child, and gives the first of them. */
export function addLine(origin: Node, line: RecordMove[]): Node | undefined {
  const game = gameAt(origin);
  const moves = movesOf({ ...game, moves: [...game.moves, ...line.map(({ move }) => move)] });
  const firstIndex = origin.children.length;
  let parent = origin;
  for (const [index, move] of moves.slice(game.moves.length).entries()) {
    const { mark, comment, variations = [] } = line[index] ?? {};
    const node = {
      start: origin.start,
      parent,
      move,
      children: [],
      mark,
      comment,
      ...place(parent, move.piece.side),
    };
    parent.children.push(node);
    for (const variation of variations) addLine(parent, variation);
    parent = node;
  }
  return origin.children[firstIndex];
}

function place({ move, turn, isReply }: Node, side: Side): Pick<Node, "turn" | "isReply"> {
  if (!move || move.piece.side === side) return { turn, isReply };
  return { turn: isReply ? turn + 1 : turn, isReply: !isReply };
}

/** The nodes from the first move to this one. */
export function lineTo(node: Node): Node[] {
  const line = [];
  for (let step = node; step.parent; step = step.parent) line.push(step);
  return line.reverse();
}

/** This node, and the first children from it on. */
export function lineFrom(node: Node | undefined): Node[] {
  const line = [];
  for (let step = node; step; step = step.children[0]) line.push(step);
  return line;
}

export function endOf(node: Node): Node {
  return lineFrom(node).at(-1) ?? node;
}

export function gameAt(node: Node): Game {
  return { ...node.start, moves: lineTo(node).flatMap(({ move }) => move?.id ?? []) };
}

/** The alternatives to a move that carries on its line. */
export function variationsOf(node: Node): Node[] {
  return node.parent?.children[0] === node ? node.parent.children.slice(1) : [];
}

/** The move that is `offset` places on among those played from the same position, going round. */
export function alternative(node: Node, offset: 1 | -1): Node {
  const moves = node.parent?.children ?? [node];
  return moves.at((moves.indexOf(node) + offset) % moves.length) ?? node;
}

export function recordedLine(first: Node | undefined): RecordMove[] {
  return lineFrom(first).map((node) => {
    const variations = variationsOf(node).map(recordedLine);
    const { move, mark, comment } = node;
    return {
      move: move?.id ?? "",
      mark,
      comment,
      variations: variations.length > 0 ? variations : undefined,
    };
  });
}

/** Which child is taken at each step. */
export function pathTo(node: Node): number[] {
  return lineTo(node).map((step) => step.parent?.children.indexOf(step) ?? 0);
}

export function follow(root: Node, path: number[]): Node {
  return path.reduce((node, index) => node.children[index] ?? node, root);
}

/** `12.` or `12…` */
export function turnLabel({ turn, isReply }: Node): string {
  return `${turn}${isReply ? "…" : "."}`;
}
