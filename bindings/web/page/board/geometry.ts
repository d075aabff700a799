import type { Rules, Square } from "../hnefi";

/** In squares, from the top left. */
export interface Point {
  x: number;
  y: number;
}

/** Where the squares of a board are drawn. */
export class Geometry {
  readonly size: number;
  /** From the top down. */
  readonly rows: Square[][];
  readonly #points: Map<string, Point>;

  constructor({ size, squares }: Rules) {
    this.size = size;
    this.rows = Array.from({ length: size }, (_, y) => squares.filter(({ rank }) => rank === size - 1 - y));
    this.#points = new Map(squares.map(({ name, file, rank }) => [name, { x: file, y: size - 1 - rank }]));
  }

  /** A square's top left corner. */
  pointOf(square: string): Point {
    return this.#points.get(square) ?? { x: 0, y: 0 };
  }

  squareAt({ x, y }: Point): string | undefined {
    return this.rows[Math.floor(y)]?.[Math.floor(x)]?.name;
  }

  distance(from: string, to: string): number {
    const [start, end] = [this.pointOf(from), this.pointOf(to)];
    return Math.hypot(end.x - start.x, end.y - start.y);
  }
}
