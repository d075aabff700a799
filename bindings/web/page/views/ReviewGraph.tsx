import type { Stage } from "../hnefi";
import type { Node } from "../state/tree";

interface Props {
  line: Node[];
  stages: Map<Node, Stage>;
  shown: Node;
  onPick(node: Node | undefined): void;
}

/** The attackers' chance through a game: the more of the graph is dark, the better they stand. */
export function ReviewGraph({ line, stages, shown, onPick }: Props) {
  const across = (index: number) => (100 * index) / (line.length - 1);
  const points = [...stages.values()].map(({ attackersChance, fault }, index) => {
    return { x: across(index), y: 100 * (1 - attackersChance), mark: fault?.mark };
  });
  const [curve, end] = [points.map(({ x, y }) => `${x} ${y}`).join("L"), points.at(-1)?.x];
  const pick = ({ buttons, clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    if (buttons === 1) onPick(line[Math.round(((clientX - left) / width) * (line.length - 1))]);
  };
  return (
    <div
      class="graph"
      role="img"
      aria-label="The attackers’ chance through the game"
      onPointerDown={pick}
      onPointerMove={pick}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="defenders" d={`M${curve}L${end} 0H0z`} />
        <path class="attackers" d={`M${curve}L${end} 100H0z`} />
        <path class="even" d="M0 50H100" />
        {line.includes(shown) && <path class="shown" d={`M${across(line.indexOf(shown))} 0V100`} />}
      </svg>
      {points.map(
        ({ x, y, mark }) =>
          mark && (
            <b key={x} data-mark={mark} style={{ left: `${x}%`, top: `clamp(10%, ${y}%, 90%)` }}>
              {mark}
            </b>
          ),
      )}
    </div>
  );
}
