import { distance, type Rect } from './geometry';
import { Space } from './Space';

const gap = 16;

function besides(rect: Rect, blocker: Rect): [below: Rect, ...others: Rect[]] {
  return [
    { ...rect, y: blocker.y + blocker.height + gap },
    { ...rect, x: blocker.x + blocker.width + gap },
    { ...rect, y: blocker.y - rect.height - gap },
    { ...rect, x: blocker.x - rect.width - gap },
  ];
}

/** Moves each box that lies on an earlier one to just beside it. Scripts and hand-written files leave such heaps. */
export function spread(boxes: { rect: Rect }[]) {
  const space = new Space([]);
  const covering = boxes.filter(({ rect }) => !space.isFree(rect) || void space.take(rect));
  // Each box of a heap goes on from the last, and need not pass all the others again.
  const lastOfHeap = new Map<string, Rect>();
  for (const box of covering) {
    const heap = `${box.rect.x} ${box.rect.y}`;
    let rect = { ...box.rect, y: (lastOfHeap.get(heap) ?? box.rect).y };
    for (let blocker; (blocker = space.blockerOf(rect));) {
      const spots = besides(rect, blocker);
      rect = spots.filter(space.isFree).sort((a, b) => distance(a, box.rect) - distance(b, box.rect))[0] ?? spots[0];
    }
    space.take((box.rect = rect));
    lastOfHeap.set(heap, rect);
  }
}
