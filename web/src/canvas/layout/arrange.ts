import { graphlib, layout } from '@dagrejs/dagre';
import { around, boundsOf, distance, minus, plus, type Point, type Rect } from './geometry';
import { cardSizeOf, type Places, type Scene } from './scene';
import { cardSize } from './sizes';

const loopRoom = cardSize(1).width + 32;

/** Drops the bends at which a line does not turn, but for the one that holds its card. */
function turnsOf(points: Point[], card: Point) {
  return points.filter((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    return (
      before &&
      after &&
      (distance(point, card) < 1 || distance(before, point) + distance(point, after) - distance(before, after) > 1)
    );
  });
}

/** Lays boxes out from the top down, from the corner that they now have. Labels stay. */
export function arrange(scene: Scene, ids?: Set<string>): Places {
  const boxes = [...scene.boxes.values()].filter(
    ({ component }) => component.kind !== 'label' && (ids?.has(component.id) ?? true),
  );
  const graph = new graphlib.Graph({ multigraph: true }).setGraph({ nodesep: 48, edgesep: 32, ranksep: 64 });
  for (const { component, rect } of boxes) graph.setNode(component.id, { width: rect.width, height: rect.height });

  const places: Places = {};
  for (const [id, { from, to, component }] of scene.wires) {
    const [v, w] = [from.component.id, to.component.id];
    if (graph.hasNode(v) || graph.hasNode(w)) places[id] = { bends: [], labelIndex: 0 };
    if (!graph.hasNode(v) || !graph.hasNode(w)) continue;
    if (v === w) graph.node(v).width += 2 * loopRoom;
    else graph.setEdge(v, w, { ...cardSizeOf(component), labelpos: 'c' }, id);
  }
  layout(graph);

  const rects = boxes.map(({ component, rect }) => around(graph.node(component.id) as Rect, rect));
  const shift = minus(boundsOf(boxes.map((box) => box.rect)), boundsOf(rects));
  boxes.forEach(({ component }, i) => (places[component.id] = { position: plus(rects[i] as Rect, shift) }));
  for (const edge of graph.edges()) {
    const { points, ...card } = graph.edge(edge) as Point & { points: Point[] };
    const turns = turnsOf(points, card);
    const labelIndex = Math.max(
      0,
      turns.findIndex((turn) => distance(turn, card) < 1),
    );
    const isStraight = points.length === 3 && points.every((point) => Math.abs(point.x - card.x) < 1);
    if (!isStraight) places[edge.name as string] = { bends: turns.map((turn) => plus(turn, shift)), labelIndex };
  }
  return places;
}
