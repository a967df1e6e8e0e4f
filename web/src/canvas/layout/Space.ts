import { overlap, type Rect } from './geometry';

const cellSize = 512;

function* cellsOf({ x, y, width, height }: Rect) {
  const [left, top] = [Math.floor(x / cellSize), Math.floor(y / cellSize)];
  for (let column = 0; column <= Math.floor((x + width) / cellSize) - left; column++) {
    // Cells that share a number cost only a few more comparisons.
    for (let row = 0; row <= Math.floor((y + height) / cellSize) - top; row++) yield (left + column) * 4099 + top + row;
  }
}

/** Tells what part of the canvas is taken, in a time that does not grow with the flow. */
export class Space {
  private cells = new Map<number, Rect[]>();

  constructor(taken: Rect[]) {
    for (const rect of taken) this.take(rect);
  }

  take(rect: Rect) {
    for (const key of cellsOf(rect)) {
      const cell = this.cells.get(key);
      if (cell) cell.push(rect);
      else this.cells.set(key, [rect]);
    }
  }

  /** Something that is in a rectangle's way. */
  blockerOf(rect: Rect): Rect | undefined {
    for (const key of cellsOf(rect)) {
      const blocker = this.cells.get(key)?.find((taken) => overlap(taken, rect));
      if (blocker) return blocker;
    }
  }

  isFree = (rect: Rect) => !this.blockerOf(rect);
}
