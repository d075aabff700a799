import type { Path } from "../hnefi";
import type { Geometry } from "./geometry";

export interface Arrow {
  path: Path;
  /** The best move is the widest, a better one than was played is outlined, and the king's paths are dotted. */
  kind: "best" | "lesser" | "better" | "escape";
}

export function Arrows({ geometry, arrows }: { geometry: Geometry; arrows: Arrow[] }) {
  const { size } = geometry;
  return (
    <svg class="arrows" viewBox={`-0.5 -0.5 ${size} ${size}`} aria-hidden="true">
      {arrows.map(({ path, kind }) => {
        const [from, to] = [geometry.pointOf(path.from), geometry.pointOf(path.to)];
        const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
        const transform = `translate(${to.x} ${to.y}) rotate(${angle})`;
        const shape = outline(kind, geometry.distance(path.from, path.to));
        return <path key={`${kind} ${path.id}`} class={`arrow ${kind}`} transform={transform} d={shape} />;
      })}
    </svg>
  );
}

/** Pointing right, with its target at the origin. */
function outline(kind: Arrow["kind"], length: number): string {
  // A chain's stop goes nowhere.
  if (length === 0) return "M-0.42 -0.1h0.84v0.2h-0.84z";
  if (kind === "escape") return `M-0.3 0H${0.5 - length}M0 -0.3a0.3 0.3 0 1 0 0.001 0`;
  const [shaft, head] = kind === "lesser" ? [0.06, 0.2] : [0.11, 0.3];
  return `M0.12 0L-0.32 ${head}V${shaft}H${0.3 - length}V${-shaft}H-0.32V${-head}z`;
}
