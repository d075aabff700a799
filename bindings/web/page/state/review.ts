// The review of the main line. Its marks and better moves go into the game, and so are saved and exported with it.

import { batch, effect, signal } from "@preact/signals";
import type { Stage } from "../hnefi";
import { sheet } from "./analysis";
import { withEngine } from "./engine";
import { mode } from "./settings";
import { gameAt, lineFrom, type Node } from "./tree";

/** As much of a better line as a person will follow. */
const SHOWN_MOVES = 4;

/** The positions of the main line that have been reviewed, in order. */
export const stages = signal(new Map<Node, Stage>());
export const isReviewing = signal(false);

/** What should have been played in place of a move, if the review has faulted it. */
export function betterMove(node: Node): Node | undefined {
  const better = stages.value.get(node)?.fault?.better[0];
  return node.parent?.children.find(({ move }) => move?.id === better);
}

function add(node: Node, stage: Stage): void {
  const { fault } = stage;
  const { parent } = node;
  stages.value = new Map(stages.value).set(node, stage);
  if (!fault || !parent) return;
  sheet.edit(() => {
    node.mark ??= fault.mark ?? undefined;
    sheet.graft(parent, fault.better.slice(0, SHOWN_MOVES));
  });
}

effect(() => {
  if (!isReviewing.value) return undefined;
  const line = lineFrom(sheet.tree.peek().root);
  stages.value = new Map();
  return withEngine(async (engine, controls) => {
    const onProgress = (stage: Stage, index: number) => line[index] && add(line[index], stage);
    await engine.review(gameAt(sheet.end.peek()), { ...controls, onProgress });
    isReviewing.value = false;
  });
});

// A review holds as long as the main line begins with its moves.
sheet.end.subscribe(() => {
  const line = lineFrom(sheet.tree.peek().root);
  if ([...stages.peek().keys()].every((node, index) => node === line[index]) && !isReviewing.peek()) return;
  batch(() => {
    isReviewing.value = false;
    stages.value = new Map();
  });
});

mode.subscribe((shown) => {
  if (shown !== "analysis") isReviewing.value = false;
});
