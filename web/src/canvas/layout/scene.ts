import type { FlowComponent, Kind, Place } from '../../api';
import { around, boundsOf, centreOf, grown, overlap, plus, type Point, type Rect, type Size } from './geometry';
import { cardSize, gridStep, sizes } from './sizes';
import { Space } from './Space';
import { spread } from './spread';
import { fanBends, lineBetween, loopBends, placeCard } from './wires';

export type Places = Record<string, Place>;
export type Connection = FlowComponent<'connection'>;

export interface Box {
  component: FlowComponent<Exclude<Kind, 'connection'>>;
  rect: Rect;
}

export interface Wire {
  component: Connection;
  from: Box;
  to: Box;
  /** Those that are drawn, which are made up for a loop or a parallel connection that has none. */
  bends: Point[];
  hasOwnBends: boolean;
  labelIndex: number;
  line: Point[];
  /** Its card, and the point of the line that the card stands for. */
  rect: Rect;
  onLine: Point;
}

/** Where everything in a group is drawn. */
export interface Scene {
  boxes: Map<string, Box>;
  wires: Map<string, Wire>;
}

/** The lines of a connection's card above its queue. */
export function cardLines({ entity: { component: c } }: Connection) {
  const outside = (end?: { groupId: string; name?: string }) => (end?.groupId === c?.parentGroupId ? undefined : end?.name);
  return {
    title: c?.name || c?.selectedRelationships?.join(', '),
    fromPort: outside(c?.source),
    toPort: outside(c?.destination),
  };
}

export const cardSizeOf = (connection: Connection) => cardSize(Object.values(cardLines(connection)).filter(Boolean).length);

function boxOf(component: Box['component'], place: Place = {}): Box {
  const own = component.kind === 'label' ? component.entity.dimensions : undefined;
  const { width, height } = sizes[component.kind];
  const position = place.position ?? component.entity.position ?? { x: 0, y: 0 };
  return {
    component,
    rect: { ...position, width: place.width ?? (own?.width || width), height: place.height ?? (own?.height || height) },
  };
}

const solidsOf = (boxes: Scene['boxes']) =>
  [...boxes.values()].filter((box) => box.component.kind !== 'label').map((box) => box.rect);

/** Lays out components as the server has them, but for places that are not saved yet. */
export function buildScene(components: FlowComponent[], unsaved: Places = {}): Scene {
  const boxes = new Map<string, Box>();
  for (const component of components)
    if (component.kind !== 'connection') boxes.set(component.id, boxOf(component, unsaved[component.id]));
  // What is being dragged passes over the rest.
  spread([...boxes.values()].filter(({ component }) => component.kind !== 'label' && !unsaved[component.id]));

  const straight = new Map<string, string[]>();
  const joins = components.flatMap((component) => {
    if (component.kind !== 'connection') return [];
    const { sourceId = '', sourceGroupId = '', destinationId = '', destinationGroupId = '' } = component.entity;
    const [from, to] = [
      boxes.get(sourceId) ?? boxes.get(sourceGroupId),
      boxes.get(destinationId) ?? boxes.get(destinationGroupId),
    ];
    const { bends, labelIndex } = { ...component.entity, ...unsaved[component.id] };
    if (!from || !to) return [];
    const [first, second] = from.component.id < to.component.id ? [from, to] : [to, from];
    const pair = first.component.id + second.component.id;
    const siblings = straight.get(pair) ?? [];
    if (!bends.length) straight.set(pair, siblings).get(pair)?.push(component.id);
    return { component, from, to, bends, labelIndex, first, second, siblings };
  });

  const space = new Space(solidsOf(boxes));
  const wires = new Map<string, Wire>();
  for (const { component, from, to, first, second, siblings, ...own } of joins) {
    const size = cardSizeOf(component);
    const hasOwnBends = own.bends.length > 0;
    const madeUp = () =>
      from === to
        ? loopBends(from.rect, size, space)
        : fanBends(first.rect, second.rect, siblings.indexOf(component.id), siblings.length);
    const bends = hasOwnBends ? own.bends : madeUp();
    const labelIndex = Math.max(0, hasOwnBends ? Math.min(own.labelIndex, bends.length - 1) : bends.length >> 1);
    const line = lineBetween(from.rect, to.rect, bends);
    const { card, onLine } = placeCard(line, bends.length ? labelIndex : undefined, size, space);
    space.take(card);
    wires.set(component.id, { component, from, to, bends, hasOwnBends, labelIndex, line, rect: card, onLine });
  }
  return { boxes, wires };
}

export const partsOf = (scene: Scene) => [...scene.boxes.values(), ...scene.wires.values()];

export const sceneBounds = (scene: Scene, ids?: Set<string>) =>
  boundsOf(
    partsOf(scene)
      .filter((part) => ids?.has(part.component.id) ?? true)
      .map((part) => part.rect),
  );

export const snapped = ({ x, y }: Point): Point => ({
  x: Math.round(x / gridStep) * gridStep,
  y: Math.round(y / gridStep) * gridStep,
});

/** The corner nearest to a centre at which something new has room. */
export function freeCorner(scene: Scene, centre: Point, size: Size): Point {
  // A label or a whole flow may be of any size, which a Space would cut into as many cells.
  const taken = partsOf(scene).map((part) => part.rect);
  const margin = 96;
  for (let ring = 0; ring < 200; ring++) {
    for (const [x, y] of [
      [0, 1],
      [1, 0],
      [-1, 0],
      [0, -1],
    ] as const) {
      const rect = around(plus(centre, { x: x * ring * 32, y: y * ring * 32 }), size);
      const room = grown(rect, margin);
      if (!taken.some((other) => overlap(other, room))) return snapped(rect);
    }
  }
  const all = boundsOf(taken);
  return snapped({ x: around(centre, size).x, y: all.y + all.height + margin });
}

/** The places after a move. Boxes take along the bends between them; cards on their own bend their wires. */
export function moved(scene: Scene, ids: Set<string>, by: Point): Places {
  const places: Places = {};
  for (const [id, { rect }] of scene.boxes) if (ids.has(id)) places[id] = { position: plus(rect, by) };
  const movesBoxes = Object.keys(places).length > 0;
  for (const [id, { from, to, bends, hasOwnBends, labelIndex, rect }] of scene.wires) {
    if (hasOwnBends && ids.has(from.component.id) && ids.has(to.component.id)) {
      places[id] = { bends: bends.map((bend) => plus(bend, by)) };
    } else if (!movesBoxes && ids.has(id)) {
      places[id] =
        from === to
          ? { bends: bends.map((bend) => plus(bend, by)), labelIndex }
          : { bends: bends.toSpliced(labelIndex, 1, plus(centreOf(rect), by)), labelIndex };
    }
  }
  return places;
}
