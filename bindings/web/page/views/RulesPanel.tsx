import { markOf } from "../board/Board";
import { PieceGlyph, SquareMark } from "../board/glyphs";
import type { Rules } from "../hnefi";
import { capitalised, rulesTitle, squareKind } from "../words";

export function RulesPanel({ rules }: { rules: Rules }) {
  const marks = new Set(rules.squares.flatMap((square) => markOf(square) ?? []));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <aside class="rules card" aria-label="The rules in play" tabIndex={0}>
      <h2>{rulesTitle(rules)}</h2>
      <p class="summary">{rules.summary ?? <code>{rules.text}</code>}</p>
      <ul class="legend">
        {rules.pieces.map((piece) => (
          <li key={piece.kind}>
            <PieceGlyph piece={piece} />
            {capitalised(piece.kind)}
          </li>
        ))}
        {[...marks].map((kind) => (
          <li key={kind}>
            <span class="square" data-kind={kind}>
              <SquareMark kind={kind} />
            </span>
            {capitalised(squareKind(kind))}
          </li>
        ))}
      </ul>
      {rules.explanation.map(({ heading, points }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {points.map((point) => (
            <p key={point}>{point}</p>
          ))}
        </section>
      ))}
    </aside>
  );
}
