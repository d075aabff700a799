import type { Pieces, Rules } from "../hnefi";

/** A position at a glance. */
export function Thumbnail({ rules: { size, squares }, pieces }: { rules: Rules; pieces: Pieces }) {
  return (
    <svg class="thumbnail" viewBox={`-0.2 -0.2 ${size + 0.4} ${size + 0.4}`} aria-hidden="true">
      {squares.map(({ name, file, rank, kind }) => {
        const [piece, y] = [pieces[name], size - 1 - rank];
        if (piece)
          return (
            <circle
              key={name}
              data-kind={piece.kind}
              data-side={piece.side}
              cx={file + 0.5}
              cy={y + 0.5}
              r="0.42"
            />
          );
        return kind !== "plain" && <rect key={name} x={file} y={y} width="1" height="1" />;
      })}
    </svg>
  );
}
