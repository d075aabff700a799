import { PieceGlyph } from "../board/glyphs";
import type { Side } from "../hnefi";
import type { Sheet } from "../state/sheet";
import { capitalised, count, SIDES } from "../words";

/** Each side's player and pieces, and whose move it is. */
export function Players({ sheet, nameOf }: { sheet: Sheet; nameOf(side: Side): string | undefined }) {
  const { pieces, sideToMove, outcome } = sheet.position.value;
  const number = (side: Side, of = pieces) => Object.values(of).filter((piece) => piece.side === side).length;
  return (
    <div class="players">
      {SIDES.map((side) => {
        const [piece, name] = [sheet.rules.value.pieces.find((piece) => piece.side === side), nameOf(side)];
        const lost = number(side, sheet.firstPieces.value) - number(side);
        return (
          <section
            key={side}
            class="player"
            aria-label={capitalised(side)}
            aria-current={!outcome && side === sideToMove}
          >
            {piece && <PieceGlyph piece={piece} />}
            <strong title={name}>{name || capitalised(side)}</strong>
            <span>
              {count(number(side), "piece")}
              {lost > 0 && `, ${lost} lost`}
            </span>
          </section>
        );
      })}
    </div>
  );
}
