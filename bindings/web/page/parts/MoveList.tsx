import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Sheet } from "../state/sheet";
import { lineFrom, type Node, turnLabel, variationsOf } from "../state/tree";
import { spokenMark, spokenMove, writtenMove } from "../words";

/** The main line in two columns, with its comments and variations between the rows. */
export function MoveList({ sheet }: { sheet: Sheet }) {
  const [{ root }, shown] = [sheet.tree.value, sheet.node.value];
  const list = useRef<HTMLElement>(null);
  useEffect(() => reveal(list.current, shown), [shown]);

  const button = (node: Node, label = "") =>
    node.move && (
      <button
        type="button"
        class={`move ${node.isReply ? "reply" : ""}`}
        data-mark={node.mark}
        aria-current={node === shown}
        aria-label={`${turnLabel(node)} ${spokenMove(node.move)}${node.mark ? `, ${spokenMark(node.mark)}` : ""}`}
        tabIndex={node === shown ? 0 : -1}
        onClick={() => sheet.show(node)}
      >
        {label && <small>{label} </small>}
        {writtenMove(node.move)}
        {node.mark}
      </button>
    );

  const notes = (node: Node) => (
    <>
      {node.comment && <p class="comment">{node.comment}</p>}
      {variationsOf(node).map((first, index) => (
        <div key={index} class="variation">
          {lineFrom(first).map((step, index) => (
            <Fragment key={index}>
              {button(step, step === first || (!step.isReply && step.parent?.isReply) ? turnLabel(step) : "")}
              {notes(step)}
            </Fragment>
          ))}
        </div>
      ))}
    </>
  );

  const introduction = sheet.header.value.tags["start-comment"];
  return (
    <section class="moves" aria-label="Moves" ref={list}>
      {introduction && <p class="comment">{introduction}</p>}
      {lineFrom(root.children[0]).map((node, index) => (
        <Fragment key={index}>
          {beginsRow(node) && <span class="turn">{carriesOnChain(node) ? "" : node.turn}</span>}
          {button(node)}
          {notes(node)}
        </Fragment>
      ))}
    </section>
  );
}

function beginsRow({ parent, isReply }: Node): boolean {
  return !isReply || !parent || parent.isReply || Boolean(parent.comment) || variationsOf(parent).length > 0;
}

function carriesOnChain({ parent, move }: Node): boolean {
  return parent?.move?.piece.side === move?.piece.side;
}

/** Scrolls the list, and never the page. */
function reveal(list: HTMLElement | null, shown: Node): void {
  const move = shown.move && list?.querySelector<HTMLElement>('[aria-current="true"]');
  if (!move) list?.scrollTo({ top: 0 });
  if (!list || !move) return;
  const [top, margin] = [move.offsetTop - list.scrollTop, move.offsetHeight];
  if (top < margin || top > list.clientHeight - 2 * margin)
    list.scrollTop = move.offsetTop - list.clientHeight / 2;
}
